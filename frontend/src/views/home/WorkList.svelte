<script lang="ts" module>
  import type { LucideIcon } from "@lucide/svelte";
  import type { Deletion } from "../../ui/Confirm.svelte";

  export interface Entry {
    href: string;
    icon: LucideIcon;
    name: string;
    detail: string;
    when: string;
    /** Whether it belongs to the entry above. */
    nested?: boolean;
    deletion: Omit<Deletion, "title">;
  }
</script>

<script lang="ts">
  import Trash from "@lucide/svelte/icons/trash";
  import Button from "../../ui/Button.svelte";
  import Confirm from "../../ui/Confirm.svelte";
  import { ago } from "../../ui/format";

  const { entries, editable }: { entries: Entry[]; editable: boolean } = $props();
  let deletion = $state<Deletion>();
</script>

{#if entries.length}
  <ul>
    {#each entries as entry (entry.href)}
      <li class={["row", { nested: entry.nested }]}>
        <a class="row grow" href={entry.href}>
          <entry.icon size={15} color="var(--muted)" aria-hidden="true" />
          <span class="clip">{entry.name}</span>
          <span class="muted grow clip">{entry.detail}</span>
          <span class="muted number">{ago(entry.when)}</span>
        </a>
        {#if editable}<Button
            icon={Trash}
            label="Delete {entry.name}"
            onclick={() => (deletion = { title: `Delete “${entry.name}”?`, ...entry.deletion })}
          />{/if}
      </li>
    {/each}
  </ul>
{:else if !editable}
  <p class="muted">None yet.</p>
{/if}
<Confirm bind:deletion />

<style>
  ul {
    overflow: hidden;
    border-radius: 8px;
    background: var(--panel);
  }

  li {
    padding: 0 8px 0 16px;
  }

  li + li:not(.nested) {
    border-top: 1px solid var(--rule);
  }

  li:hover {
    background: var(--well);
  }

  .nested {
    padding-left: 39px;
  }

  a {
    height: 38px;
  }
</style>

<script lang="ts" generics="Value">
  import type { LucideIcon } from "@lucide/svelte";

  interface Props {
    label: string;
    value: Value;
    /** An option with an icon shows only that. */
    options: { value: Value; label: string; icon?: LucideIcon }[];
    /** Whether to fill the width. */
    wide?: boolean;
  }

  let { label, value = $bindable(), options, wide = false }: Props = $props();
</script>

<div role="group" aria-label={label} class={{ wide, "screen-only": options[0].icon }}>
  {#each options as option (option.value)}
    <button
      type="button"
      aria-pressed={option.value === value}
      aria-label={option.icon && option.label}
      title={option.icon && option.label}
      onclick={() => (value = option.value)}
    >
      {#if option.icon}<option.icon size={15} aria-hidden="true" />{:else}{option.label}{/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    height: 28px;
    padding: 2px;
    border-radius: 6px;
    background: var(--well);
  }

  button {
    display: grid;
    place-items: center;
    padding: 0 8px;
    border-radius: 4px;
    color: var(--muted);
    white-space: nowrap;
  }

  .wide {
    display: flex;
  }

  .wide button {
    flex: 1;
  }

  button[aria-pressed="true"] {
    background: var(--panel);
    box-shadow: 0 0 0 1px var(--border);
    color: var(--text);
  }
</style>

<!-- Attributes in which the groups differ too, and which may be the real reason. -->
<script lang="ts">
  import * as v from "valibot";
  import type { Explanation } from "../../api/types";
  import { kept } from "../../state/address/address.svelte";
  import Caution from "../../ui/Caution.svelte";
  import Histogram from "./Histogram.svelte";

  interface Props {
    explanationId: string;
    confounds: Explanation["confounds"];
    other: string;
  }

  const { explanationId, confounds, other }: Props = $props();
  const opened = kept("confound", v.string(), "");
</script>

<ul class="stack" aria-label="Confounds">
  {#each confounds as { attribute, text } (attribute)}
    {const open = $derived(opened.current === attribute)}
    <li>
      <Caution>
        {text}
        <button
          class="link screen-only"
          aria-expanded={open}
          onclick={() => (opened.current = open ? "" : attribute)}
        >
          {open ? "Hide" : "Show"}
          {attribute}
        </button>
      </Caution>
      {#if open}<Histogram {explanationId} column={attribute} {other} />{/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    gap: 4px;
    max-height: 36vh;
    overflow: hidden auto;
  }

  .link {
    text-decoration: underline;
    text-underline-offset: 2px;
  }

  .link:hover {
    color: var(--accent);
  }
</style>

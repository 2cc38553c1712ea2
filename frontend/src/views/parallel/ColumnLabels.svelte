<!-- The heatmap's words, at the foot of their columns. -->
<script lang="ts">
  import type { Answer } from "../../state/experiment/inquiry.svelte";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import type { Edges } from "./lens";

  const { columns, zoomed, xs }: { columns: Answer["columns"]; zoomed: boolean[]; xs: Edges } =
    $props();
  const workspace = useExperiment();
  const { inquiry } = workspace;
</script>

{#each columns as { word, side }, column (`${side} ${word}`)}
  {const hovered = $derived(word === inquiry.hovered)}
  {const marked = $derived(hovered || inquiry.highlighted.has(word))}
  <div
    class={{ hovered }}
    data-column={word}
    style:left="{xs[column]}px"
    style:width="{xs[column + 1] - xs[column]}px"
    style:--tone={inquiry.colourOf(word, side)}
  >
    {#if zoomed[column] || hovered}
      <button
        class={["clip small", { marked }]}
        tabindex="-1"
        aria-label="{workspace.editable ? 'Label' : 'Highlight'} {word}"
        onpointerenter={() => (inquiry.hovered = word)}
        onpointerleave={() => (inquiry.hovered = undefined)}
        onclick={() => inquiry.pick(word, side)}
      >
        {word}
      </button>
    {/if}
  </div>
{/each}

<style>
  div {
    position: absolute;
    height: calc(100% + 4px);
    border-bottom: 3px solid var(--tone, transparent);
    pointer-events: none;
  }

  .hovered {
    z-index: 1;
    outline: 1.5px solid var(--text);
  }

  button {
    position: absolute;
    top: calc(100% - 2px);
    right: 50%;
    max-width: 72px;
    color: var(--tone, var(--text));
    line-height: 13px;
    rotate: -45deg;
    transform-origin: 100% 50%;
    pointer-events: auto;
  }

  .hovered button {
    background: var(--panel);
  }

  .marked {
    font-weight: 700;
  }
</style>

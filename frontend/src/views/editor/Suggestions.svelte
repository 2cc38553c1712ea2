<!-- The splits of a node that the data supports best. -->
<script lang="ts">
  import Sparkles from "@lucide/svelte/icons/sparkles";
  import type { Schemas } from "../../api/types";
  import { useStudy } from "../../state/study.svelte";
  import { tracking } from "../../state/task.svelte";
  import { percent } from "../../ui/format";
  import Spinner from "../../ui/Spinner.svelte";

  interface Props {
    nodeId: number;
    /** Whether they stand one below the other, rather than in a line. */
    stacked?: boolean;
    /** Without it, they can only be read. */
    onapply?: (cut: Schemas["Cut"]) => void;
  }

  const { nodeId, stacked = false, onapply }: Props = $props();
  const { questions } = useStudy();
  const most = $derived(stacked ? 5 : 3);
  const found = tracking((watch) =>
    questions.suggestSplits(nodeId, stacked ? "tree" : "dialog", watch),
  );
</script>

<div class={["screen-only", stacked ? "stack" : "row"]} role="group" aria-label="Suggested splits">
  <h3
    class="row muted"
    title={found.value && [found.value.summary, ...found.value.notes!].join(" ")}
  >
    <Sparkles size={14} aria-hidden="true" />{stacked ? "Suggested splits" : "Suggested"}
  </h3>
  {#if found.running}
    <p class="row muted"><Spinner size={13} />Trying the attributes…</p>
  {:else if found.error || !found.value?.splits.length}
    <p class="muted">{found.error?.message ?? found.value?.summary}</p>
  {:else}
    {#each found.value.splits.slice(0, most) as { cut, conditions, score } (cut.attribute)}
      <button
        type="button"
        class="row"
        title="{conditions.join(', against ')}. The features predict this split with {percent(
          score,
        )} accuracy, against 50% by chance."
        disabled={!onapply}
        onclick={() => onapply?.(cut)}
      >
        <span class={["grow", { clip: !stacked }]}>{conditions[0]}</span>
        {#if stacked}
          <span class="track"><span style:width="{200 * score - 100}%"></span></span>
        {/if}
        <span class="number muted">{percent(score)}</span>
      </button>
    {/each}
    {#if stacked}<p class="muted small">How well the features predict each. Chance is 50%.</p>{/if}
  {/if}
</div>

<style>
  div {
    flex: none;
    gap: 4px;
    min-height: 28px;
  }

  h3 {
    flex: none;
    gap: 6px;
    margin-right: 4px;
    font-weight: 500;
  }

  .stack h3 {
    margin-bottom: 2px;
  }

  button {
    min-height: 28px;
    padding: 4px 10px;
    overflow-wrap: anywhere;
    border-radius: 6px;
    background: var(--well);
    opacity: 1;
    transition: background 150ms;
  }

  button:enabled:hover {
    background: color-mix(in srgb, var(--accent) 16%, transparent);
  }

  .track {
    width: 56px;
    height: 5px;
    border-radius: 3px;
    background: var(--border);
  }

  .track span {
    display: block;
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
  }
</style>

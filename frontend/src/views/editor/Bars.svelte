<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { api, ok } from "../../api/client";
  import type { BarChart } from "../../api/types";
  import { useStudy } from "../../state/study.svelte";
  import { tracking } from "../../state/task.svelte";
  import { count, counted } from "../../ui/format";
  import type { SplitDraft } from "./draft.svelte";
  import { LEFT_OUT } from "./plan";

  interface Props {
    draft: SplitDraft;
    chart: BarChart;
    nodeId: number;
    colourOf: (position: number) => string;
  }

  const { draft, chart, nodeId, colourOf }: Props = $props();
  const { study } = useStudy();
  const [MOST_UPRIGHT, MOST_NAMED_UPRIGHT] = [24, 12];
  let search = $state("");

  const { bins, counts, labels } = $derived(chart);
  // The last bar is for missing values, and among levels the one before it is for all others.
  const regular = $derived(counts.length - (bins.kind === "levels" ? 2 : 1));
  const bars = $derived([...counts.keys()].filter((bar) => bar < regular || counts[bar]));
  const upright = $derived(
    bars.length <= (chart.method === "categories" ? MOST_NAMED_UPRIGHT : MOST_UPRIGHT),
  );
  const wanted = $derived(upright ? "" : search.trim().toLowerCase());
  const shown = $derived(bars.filter((bar) => labels[bar].toLowerCase().includes(wanted)));
  const tallest = $derived(Math.max(1, ...counts.slice(0, regular)));

  const hidden = tracking(() => {
    if (!wanted || chart.method !== "categories" || bins.kind !== "levels") return undefined;
    const path = { study_id: study.id, node_id: nodeId };
    const params = { path, query: { attribute: draft.column.name, text: wanted } };
    const own = bins.values;
    return ok(api.GET("/api/v1/studies/{study_id}/nodes/{node_id}/levels", { params })).then(
      (found) => found.filter(({ value }) => !own.includes(value)),
    );
  });

  function describe(bar: number): string {
    const position = draft.assignment[bar];
    const place = position === LEFT_OUT ? "left out" : `class ${position + 1}`;
    return `${labels[bar]}: ${counted(counts[bar], "row")}, ${place}`;
  }
</script>

{#if !upright}
  <input
    type="search"
    aria-label="Search values"
    placeholder="Search {count(draft.column.distinct)} values"
    bind:value={search}
    onkeydown={(event) => event.key === "Enter" && event.preventDefault()}
  />
{/if}
<div class={["scroll", upright ? "upright" : "list"]} role="group" aria-label="Bars">
  {#each shown as bar (bar)}
    <button
      type="button"
      class={{ special: bar >= regular }}
      aria-label={describe(bar)}
      title={describe(bar)}
      style:--share={Math.min(1, counts[bar] / tallest)}
      onclick={() => draft.paint(bar)}
      onpointermove={(event) => event.buttons === 1 && draft.paint(bar)}
    >
      <span class="label small">{labels[bar]}</span>
      <span class="track">
        <span class="bar" style:background={colourOf(draft.assignment[bar])}></span>
        <span class="muted small">{count(counts[bar])}</span>
      </span>
    </button>
  {/each}
  {#each hidden.value ?? [] as level (level.value)}
    <button
      type="button"
      aria-label="Add {level.value}"
      onclick={() => draft.addLevel(level.value)}
    >
      <span class="label small">{level.value}</span>
      <span class="track muted small">
        <Plus size={13} aria-hidden="true" /> Take {counted(level.count, "row")} out of “other”
      </span>
    </button>
  {/each}
</div>

<style>
  input {
    flex: none;
  }

  button {
    display: flex;
    gap: 4px;
    border-radius: 4px;
    user-select: none;
  }

  button:hover {
    background: var(--well);
  }

  .special .label {
    font-style: italic;
  }

  .track {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 4px;
  }

  .bar {
    border-radius: 2px;
    transition: background 150ms;
  }

  .upright {
    display: flex;
    justify-content: center;
  }

  .upright button {
    flex: 1;
    flex-direction: column-reverse;
    min-width: 0;
    max-width: 120px;
    padding: 0 2px;
  }

  .upright .track {
    flex-direction: column-reverse;
    gap: 0;
  }

  .upright .bar {
    width: 100%;
    height: calc(3px + var(--share) * 216px);
  }

  .upright .label {
    height: 36px;
    overflow: hidden;
    line-height: 12px;
    text-align: center;
    text-overflow: ellipsis;
  }

  .list button {
    align-items: center;
    gap: 8px;
    width: 100%;
    height: 22px;
  }

  .list .label {
    width: 180px;
    overflow: hidden;
    text-align: right;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .list .bar {
    width: calc(3px + var(--share) * 85%);
    height: 14px;
  }
</style>

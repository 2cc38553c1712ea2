<!-- The heatmap's frame: the rows' selector and dendrogram, beside the cells or a notice. -->
<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import type { ApiError } from "../../api/client";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Notice from "../../ui/Notice.svelte";
  import { dendrogramPath } from "./dendrogram";
  import HeatmapCells from "./HeatmapCells.svelte";
  import { type Edges, middleOf } from "./lens";
  import RowPicker from "./RowPicker.svelte";
  import type { PlotSettings } from "./settings.svelte";

  interface Props {
    settings: PlotSettings;
    /** The models from top to bottom. */
    rows: number[];
    edges: Edges;
    left: number;
    width: number;
  }

  const { settings, rows, edges, left, width }: Props = $props();
  const { inquiry } = useExperiment();
  const TREE_WIDTH = 44;
  let cellsWidth = $state(0);

  const { answer, asking } = $derived(inquiry);
  const refused = $derived((asking.error as ApiError | undefined)?.problem?.status === 422);
  const tree = $derived.by(() => {
    if (settings.rowOrder !== "cluster" || !inquiry.clusteredRows) return undefined;
    const { order, merges } = answer!;
    const leaves = new Array<number>(order.length);
    order.forEach((leaf, row) => (leaves[leaf] = middleOf(edges, row)));
    return dendrogramPath(merges, leaves, TREE_WIDTH - 3);
  });
</script>

<div
  class="heatmap"
  role="group"
  aria-label="Heatmap"
  aria-busy={asking.running}
  style:left="{left}px"
  style:width="{width}px"
>
  <RowPicker {rows} {edges} />
  {#if tree !== undefined}
    <svg width={TREE_WIDTH} role="img" aria-label="Dendrogram">
      <path d={tree} transform="translate(3)" />
    </svg>
  {/if}
  <div class={["cells grow", !answer && "blank"]} bind:clientWidth={cellsWidth}>
    {#if answer}
      <HeatmapCells {answer} zoom={settings.zoom} {rows} {edges} width={cellsWidth} />
    {:else if asking.running}
      <Notice busy />
    {:else if refused}
      <Notice icon={Search}><p>The explorer below says why this query has no answer.</p></Notice>
    {:else if asking.error}
      <Notice error={asking.error} />
    {:else}
      <Notice icon={Search}>
        <p>Query a word below to see how near each model puts its neighbours.</p>
      </Notice>
    {/if}
  </div>
</div>

<style>
  .heatmap {
    position: absolute;
    display: flex;
    height: 100%;
    background: var(--panel);
  }

  svg {
    flex: none;
    height: 100%;
    fill: none;
    stroke: var(--muted);
    stroke-width: 0.8;
  }

  .cells {
    position: relative;
  }

  .blank {
    display: flex;
    flex-direction: column;
    background: var(--well);
  }
</style>

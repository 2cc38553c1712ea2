<!-- The strip beside the heatmap in which rows are selected, and so filter the other views. -->
<script lang="ts">
  import { union } from "d3";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { bandAt, type Edges } from "./lens";

  const { rows, edges }: { rows: number[]; edges: Edges } = $props();
  const { comparison } = useExperiment();
  let gesture: { first: number; before: string[] } | undefined;

  const ids = $derived(rows.map((model) => comparison.models[model].id));
  const marks = $derived.by(() => {
    const { isPicked } = comparison;
    const mark = (row: number) => `M0,${edges[row]}H12V${edges[row + 1]}H0Z`;
    return isPicked ? rows.flatMap((model, row) => (isPicked[model] ? mark(row) : [])) : [];
  });

  function start(event: PointerEvent & { currentTarget: Element }) {
    const { picked = [] } = comparison;
    const first = bandAt(edges, event.offsetY);
    if (picked.length === 1 && picked[0] === ids[first]) return (comparison.picked = undefined);
    event.currentTarget.setPointerCapture(event.pointerId);
    gesture = { first, before: event.shiftKey ? picked : [] };
    extend(event);
  }

  function extend(event: PointerEvent) {
    const row = bandAt(edges, event.offsetY);
    comparison.hoveredId = ids[row];
    if (!gesture) return;
    const swept = ids.slice(Math.min(gesture.first, row), Math.max(gesture.first, row) + 1);
    comparison.picked = [...union(gesture.before, swept)];
  }
</script>

<svg
  role="group"
  aria-label="Row selector"
  onpointerdown={start}
  onpointermove={extend}
  onpointerup={() => (gesture = undefined)}
  onpointerleave={() => (comparison.hoveredId = undefined)}
>
  <title>Drag to select rows. Shift adds to the selection.</title>
  <path d={marks.join("")} />
</svg>

<style>
  svg {
    flex: none;
    width: 12px;
    height: 100%;
    border-radius: 3px 0 0 3px;
    background: var(--rule);
    cursor: ns-resize;
    touch-action: none;
  }

  svg:hover {
    background: var(--border);
  }

  path {
    fill: var(--accent);
    pointer-events: none;
  }
</style>

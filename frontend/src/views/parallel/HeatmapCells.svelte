<script lang="ts">
  import { quantize, scaleQuantize } from "d3";
  import type { Answer } from "../../state/experiment/inquiry.svelte";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { theme } from "../../state/theme.svelte";
  import { prepare } from "../../ui/canvas.svelte";
  import { count } from "../../ui/format";
  import { farToNear } from "../../ui/palette";
  import RampLegend from "../../ui/RampLegend.svelte";
  import Tooltip from "../../ui/Tooltip.svelte";
  import { nearness, paintStrips } from "./cells";
  import ColumnLabels from "./ColumnLabels.svelte";
  import { bandAt, columnEdges, type Edges, zoomedColumns } from "./lens";
  import type { PlotSettings } from "./settings.svelte";

  interface Props {
    answer: Answer;
    zoom: PlotSettings["zoom"];
    rows: number[];
    edges: Edges;
    width: number;
  }

  const { answer, zoom, rows, edges, width }: Props = $props();
  const workspace = useExperiment();
  const { comparison, inquiry } = workspace;
  const SHADES = 64;
  const GRIDDED = 7;
  let pointer = $state.raw<{ x: number; y: number; model: number; column: number }>();

  const { columns } = $derived(answer);
  const height = $derived(edges.at(-1)!);
  const cells = $derived(answer.ranks ?? answer.cosines);
  const { shareOf, far, near } = $derived(nearness(cells, Boolean(answer.ranks)));
  /** Each compared model's row in the answer, which lags behind a model that has just arrived. */
  const answerRows = $derived(comparison.models.map(({ id }) => answer.models.indexOf(id)));

  const placeInSide = (column: number) =>
    column - columns.findIndex(({ side }) => side === columns[column].side);
  const zoomed = $derived(
    zoomedColumns(
      zoom === "nearest" ? columns.map((_, column) => -placeInSide(column)) : answer.disagreement,
      columns.map(
        ({ word, side }) => inquiry.highlighted.has(word) || !!inquiry.labelOf(word, side),
      ),
    ),
  );
  const xs = $derived(columnEdges(zoomed, width));
  const strips = $derived.by(() => {
    const shade = scaleQuantize([0, 1], quantize(farToNear(theme.dark), SHADES));
    return paintStrips(cells, xs, (cell) => shade(shareOf(cell)));
  });

  function draw(canvas: HTMLCanvasElement) {
    // Twice the pixels, so that a row thinner than one still leaves its trace.
    const density = Math.max(2, devicePixelRatio);
    const context = prepare(canvas, width, height, density);
    // On whole pixels, or the hatching would show between the rows.
    const ys = edges.map((y) => Math.round(y * density) / density);
    context.imageSmoothingEnabled = false;
    context.fillStyle = theme.colour("--panel");
    rows.forEach((model, row) => {
      const [top, size, source] = [ys[row], ys[row + 1] - ys[row], answerRows[model]];
      context.globalAlpha = 1;
      if (source >= 0) context.drawImage(strips, 0, source, strips.width, 1, 0, top, width, size);
      else context.fillRect(0, top, width, size);
      if (size >= GRIDDED && row) context.fillRect(0, top, width, 0.5);
    });
    context.globalAlpha = 0.78;
    context.beginPath();
    rows.forEach((model, row) => {
      if (!comparison.kept[model]) context.rect(0, ys[row], width, ys[row + 1] - ys[row]);
    });
    context.fill();
    columns.forEach(({ side }, column) => {
      const gap = column && side !== columns[column - 1].side ? 3 : zoomed[column] ? 0.5 : 0;
      context.fillRect(xs[column] - gap / 2, 0, gap, height);
    });
  }

  function hover(event?: PointerEvent) {
    pointer = event && {
      x: event.clientX,
      y: event.clientY,
      model: rows[bandAt(edges, event.offsetY)],
      column: bandAt(xs, event.offsetX),
    };
    comparison.hoveredId = pointer && comparison.models[pointer.model].id;
    inquiry.hovered = pointer && columns[pointer.column]?.word;
  }

  function pick() {
    const column = pointer && columns[pointer.column];
    if (column) inquiry.pick(column.word, column.side);
    hover();
  }

  function reading(model: number, column: number): string {
    const [row, { word }] = [answerRows[model], columns[column]];
    const [cosine, rank] = [answer.cosines[row]?.[column], answer.ranks?.[row]?.[column]];
    if (row < 0) return "Not measured yet";
    if (cosine === null) return `This model lacks “${word}” or a word of the query`;
    return `Cosine ${cosine.toFixed(3)}${rank ? `, neighbour ${count(rank)}` : ""}`;
  }
</script>

<canvas
  aria-hidden="true"
  onpointermove={hover}
  onpointerleave={() => hover()}
  onclick={pick}
  {@attach draw}
></canvas>
{#each [comparison.activeIndex, comparison.hoveredIndex] as model, layer (layer)}
  {const row = $derived(rows.indexOf(model))}
  {#if row >= 0}
    <i
      style:top="{edges[row]}px"
      style:height="{edges[row + 1] - edges[row]}px"
      style:outline-color={layer ? "var(--text)" : "var(--focus)"}
    ></i>
  {/if}
{/each}
<ColumnLabels {columns} {zoomed} {xs} />
<span><RampLegend low={far} high={near} colours={farToNear} /></span>

{#if pointer && columns[pointer.column] && comparison.models[pointer.model]}
  {const { word, side } = $derived(columns[pointer.column])}
  <Tooltip x={pointer.x} y={pointer.y}>
    <h3>{answer.sides[side].label} → {word}</h3>
    <p>{reading(pointer.model, pointer.column)}</p>
    <p class="muted">
      {comparison.models[pointer.model].name} · click to {workspace.editable
        ? "label the pair"
        : "highlight the word"}
    </p>
  </Tooltip>
{/if}

<style>
  canvas,
  i,
  span {
    position: absolute;
  }

  /* The hatching shows through where a model lacks the word. */
  canvas {
    width: 100%;
    height: 100%;
    background: repeating-linear-gradient(135deg, var(--rest) 0 1px, var(--panel) 1px 4px);
    cursor: pointer;
  }

  i {
    width: 100%;
    outline: 2px solid;
    outline-offset: -1px;
    pointer-events: none;
  }

  span {
    right: 0;
    bottom: calc(100% + 4px);
  }
</style>

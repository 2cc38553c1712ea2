<script lang="ts">
  import { interpolateRgb, pairs, quantize, range, scaleQuantize, union } from "d3";
  import type { Answer } from "../../state/experiment/inquiry.svelte";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { theme } from "../../state/theme.svelte";
  import { pixelDensity } from "../../ui/canvas.svelte";
  import { count } from "../../ui/format";
  import { stepOf } from "../../ui/keys";
  import { farToNear } from "../../ui/palette";
  import RampLegend from "../../ui/RampLegend.svelte";
  import Tooltip from "../../ui/Tooltip.svelte";
  import { type Band, nearness, paintCells, pixelOf } from "./cells";
  import ColumnLabels from "./ColumnLabels.svelte";
  import { bandAt, columnEdges, type Edges, middleOf, zoomedColumns } from "./lens";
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
  const DIMMING = 0.78;
  const CLEAR = 0;
  let surface: HTMLElement;
  /** The cell that the pointer or the arrow keys were last on. */
  let cursor = $state.raw<{ model: number; column: number }>();
  /** Where its tooltip is, while it has one. */
  let tip = $state.raw<{ x: number; y: number }>();

  const { columns } = $derived(answer);
  const height = $derived(Math.round(edges.at(-1)!));
  const cells = $derived(answer.ranks ?? answer.cosines);
  const { shareOf, far, near } = $derived(nearness(cells, Boolean(answer.ranks)));
  /** Each compared model's row in the answer, which lags behind a model that has just arrived. */
  const answerRows = $derived.by(() => {
    const rowOf = new Map(answer.models.map((id, row) => [id, row]));
    return comparison.models.map(({ id }) => rowOf.get(id) ?? -1);
  });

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
  const panel = $derived(theme.colour("--panel"));
  /** The ramp's pixels, for models that pass the filters and for those that do not. */
  const [bright, dim] = $derived(
    [0, DIMMING].map((share) =>
      quantize(farToNear(theme.dark), SHADES).map((shade) =>
        pixelOf(interpolateRgb(shade, panel)(share)),
      ),
    ),
  );
  const shades = $derived.by(() => {
    const shadeOf = scaleQuantize([0, 1], range(SHADES));
    return cells.map((row) => row.map((cell) => (cell === null ? null : shadeOf(shareOf(cell)))));
  });
  const across = $derived(pixelDensity());
  /** At least twice the pixels, so that a row thinner than one still leaves its trace. */
  const down = $derived(Math.max(2, across));
  const image = $derived(new ImageData(Math.round(width * across) || 1, Math.round(height * down)));
  const columnBands = $derived(
    columns.map(({ side }, column): Band => {
      const gap = !column ? 0 : side !== columns[column - 1].side ? 3 * across : +zoomed[column];
      return [Math.round(xs[column] * across + gap), Math.round(xs[column + 1] * across)];
    }),
  );

  function draw(canvas: HTMLCanvasElement) {
    const rowBands = pairs(edges, (top, bottom): Band => {
      const gap = top && bottom - top >= GRIDDED ? 1 : 0;
      return [Math.round(top * down) + gap, Math.round(bottom * down)];
    });
    const [{ kept }, gap] = [comparison, pixelOf(panel)];
    const lines = rows.map(
      (model) => [shades[answerRows[model]], kept[model] ? bright : dim] as const,
    );
    paintCells(image, rowBands, columnBands, gap, (row, column) => {
      const [line, palette] = lines[row];
      const shade = line?.[column];
      return shade === undefined ? gap : shade === null ? CLEAR : palette[shade];
    });
    canvas.getContext("2d")!.putImageData(image, 0, 0);
  }

  function pointAt(x: number, y: number) {
    const { left, top } = surface.getBoundingClientRect();
    cursor = { model: rows[bandAt(edges, y)], column: bandAt(xs, x) };
    tip = { x: left + x, y: top + y };
    comparison.hoveredId = comparison.models[cursor.model].id;
    inquiry.hovered = columns[cursor.column]?.word;
  }

  const leave = () => (tip = comparison.hoveredId = inquiry.hovered = undefined);

  /** The cursor starts on the active model's nearest word. */
  function walk(right: number, down: number) {
    const { model, column } = cursor ?? { model: comparison.activeIndex, column: 0 };
    pointAt(middleOf(xs, column + right), middleOf(edges, rows.indexOf(model) + down));
  }

  function pick() {
    const column = cursor && columns[cursor.column];
    if (column) inquiry.pick(column.word, column.side);
    leave();
  }

  function onkeydown(event: KeyboardEvent) {
    const [step, from] = [stepOf(event), comparison.hoveredId];
    if (step) {
      walk(...step);
      if (event.shiftKey && step[1] && from) {
        comparison.picked = [...union(comparison.picked ?? [], [from, comparison.hoveredId!])];
      }
    } else if (event.key === " " && from) comparison.togglePicked(from);
    else if (event.key === "Enter") pick();
    else return;
    event.preventDefault();
  }

  function reading(model: number, column: number): string {
    const [row, { word }] = [answerRows[model], columns[column]];
    const [cosine, rank] = [answer.cosines[row]?.[column], answer.ranks?.[row]?.[column]];
    if (row < 0) return "Not measured yet";
    if (cosine === null) return `This model lacks “${word}” or a word of the query`;
    return `Cosine ${cosine.toFixed(3)}${rank ? `, neighbour ${count(rank)}` : ""}`;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (the cells are pixels) -->
<div
  role="application"
  aria-label="Cells"
  aria-describedby="heatmap-keys"
  aria-live="polite"
  tabindex="0"
  bind:this={surface}
  onpointermove={({ offsetX, offsetY }) => pointAt(offsetX, offsetY)}
  onpointerleave={leave}
  onclick={pick}
  onfocus={() => surface.matches(":focus-visible") && walk(0, 0)}
  onblur={leave}
  {onkeydown}
>
  <canvas aria-hidden="true" width={image.width} height={image.height} {@attach draw}></canvas>
  {#if tip && cursor && columns[cursor.column] && comparison.models[cursor.model]}
    {const { word, side } = $derived(columns[cursor.column])}
    <Tooltip {...tip}>
      <h3>{answer.sides[side].label} → {word}</h3>
      <p>{reading(cursor.model, cursor.column)}</p>
      <p class="muted">
        {comparison.models[cursor.model].name} · click to
        {workspace.editable ? "label the pair" : "highlight the word"}
      </p>
    </Tooltip>
  {/if}
</div>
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

<style>
  div,
  canvas,
  i,
  span {
    position: absolute;
  }

  div {
    inset: 0;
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

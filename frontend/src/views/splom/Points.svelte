<!-- The scatter plots' points and brushes, over the matrix's cells. -->
<script lang="ts">
  import { least, range, sort } from "d3";
  import type { Extent } from "../../state/experiment/scale";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { theme } from "../../state/theme.svelte";
  import { prepare } from "../../ui/canvas.svelte";
  import ModelTip from "../../ui/ModelTip.svelte";
  import type { Cell, Matrix } from "./matrix";

  const { matrix }: { matrix: Matrix } = $props();
  const { comparison } = useExperiment();
  const REACH = 7;
  const CROWD = 80;
  const { models, activeIndex, hoveredIndex } = $derived(comparison);
  let pointer = $state.raw<{ x: number; y: number }>();
  let drag = $state.raw<{ cell: Cell; from: number[]; extents?: Extent[] }>();
  /** The cell that was last brushed. Brushing another one replaces its two spans. */
  let brushedNames = $state.raw<string[]>([]);

  const outline = $derived.by(() => {
    const [column, row] = brushedNames.map((name) =>
      matrix.dimensions.findIndex((each) => each.name === name && comparison.brushes[name]),
    );
    const cell = drag?.extents ? drag.cell : column >= 0 && row >= 0 && { column, row };
    if (!cell) return undefined;
    const [across, up] =
      drag?.extents ??
      axesOf(cell).map(({ name, scale }) => scale.extent(comparison.brushes[name]!));
    const [left, right] = across.map((at) => matrix.x(cell.column, at));
    const [bottom, top] = up.map((at) => matrix.y(cell.row, at));
    return `M${left},${top}H${right}V${bottom}H${left}Z`;
  });

  const axesOf = ({ column, row }: Cell) => [matrix.dimensions[column], matrix.dimensions[row]];

  function draw(canvas: HTMLCanvasElement) {
    const context = prepare(canvas, matrix.width, matrix.height);
    const [{ kept, colours }, { cells }, rest] = [comparison, matrix, theme.colour("--rest")];
    const crowded = models.length > CROWD;
    for (const model of sort(range(models.length), (model) => kept[model])) {
      context.fillStyle = kept[model] ? colours[model] : rest;
      context.globalAlpha = kept[model] ? 0.75 : 0.2;
      for (const cell of cells) {
        const [x, y] = matrix.point(cell, model);
        // At this size squares read as dots, and are several times as quick to draw.
        if (crowded) context.fillRect(x - 1.25, y - 1.25, 2.5, 2.5);
        else {
          context.beginPath();
          context.arc(x, y, 2.5, 0, 2 * Math.PI);
          context.fill();
        }
      }
    }
  }

  function press(event: PointerEvent & { currentTarget: Element }) {
    const cell = matrix.cellAt(event.offsetX, event.offsetY);
    event.currentTarget.setPointerCapture(event.pointerId);
    drag = cell && { cell, from: matrix.positionsAt(cell, event.offsetX, event.offsetY) };
  }

  function move(event: PointerEvent) {
    const { offsetX: x, offsetY: y } = event;
    pointer = drag ? undefined : { x: event.clientX, y: event.clientY };
    if (!drag) return hover(x, y);
    const { cell, from } = drag;
    const extents = matrix.positionsAt(cell, x, y).map((to, i) => sort([from[i], to]) as Extent);
    drag = { cell, from, extents };
    clearBrush();
    const spans = axesOf(cell).map(({ name, scale }, i) => [name, scale.span(extents[i])] as const);
    if (spans.some(([, span]) => !span)) return;
    brushedNames = spans.map(([name]) => name);
    comparison.brush(Object.fromEntries(spans));
  }

  function release() {
    if (drag && !drag.extents) {
      if (comparison.hoveredId) comparison.chosenId = comparison.hoveredId;
      else clearBrush();
    }
    drag = undefined;
  }

  function clearBrush() {
    comparison.brush(Object.fromEntries(brushedNames.map((name) => [name, undefined])));
    brushedNames = [];
  }

  function hover(x: number, y: number) {
    const cell = matrix.cellAt(x, y);
    const distance = (model: number) => {
      const point = matrix.point(cell!, model);
      return Math.hypot(point[0] - x, point[1] - y);
    };
    const model = cell && least(comparison.keptModels, distance);
    const reached = model !== undefined && distance(model) <= REACH;
    comparison.hoveredId = reached ? models[model].id : undefined;
  }
</script>

<canvas
  aria-hidden="true"
  onpointerdown={press}
  onpointermove={move}
  onpointerup={release}
  onpointerleave={() => (pointer = comparison.hoveredId = undefined)}
  {@attach draw}
></canvas>
<svg aria-hidden="true">
  <path d={outline} />
  {#each [activeIndex, hoveredIndex] as model, layer (layer)}
    {#each model < 0 ? [] : matrix.cells as cell, index (index)}
      {const [cx, cy] = $derived(matrix.point(cell, model))}
      <circle {cx} {cy} r="3.5" fill={layer ? "var(--text)" : "var(--focus)"} />
    {/each}
  {/each}
</svg>
<ModelTip {pointer} />

<style>
  canvas,
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
  }

  /* Only the triangle of plots takes the pointer, so the correlations keep their tooltips. */
  canvas {
    clip-path: polygon(0 0, 100% 100%, 0 100%);
    cursor: crosshair;
    touch-action: none;
  }

  svg {
    pointer-events: none;
  }

  path {
    fill: color-mix(in srgb, var(--accent) 14%, transparent);
    stroke: var(--accent);
  }

  circle {
    stroke: var(--panel);
  }
</style>

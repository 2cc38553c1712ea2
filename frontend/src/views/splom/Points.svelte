<!-- The scatter plots' points and brushes, over the matrix's cells. -->
<script lang="ts">
  import { least, range, sort } from "d3";
  import { stepped } from "../../state/experiment/bins";
  import type { Extent } from "../../state/experiment/scale";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { theme } from "../../state/theme.svelte";
  import { prepare } from "../../ui/canvas.svelte";
  import { stepOf } from "../../ui/keys";
  import ModelTip from "../../ui/ModelTip.svelte";
  import type { Cell, Matrix } from "./matrix";

  const { matrix }: { matrix: Matrix } = $props();
  const { comparison } = useExperiment();
  const REACH = 7;
  const CROWD = 80;
  const WHOLE: Extent = [0, 1];
  const { models, activeIndex, hoveredIndex } = $derived(comparison);
  let pointer = $state.raw<{ x: number; y: number }>();
  let drag = $state.raw<{ cell: Cell; from: number[]; extents?: Extent[] }>();
  /** The cell that was last brushed. Brushing another one replaces its two spans. */
  let brushedNames = $state.raw<string[]>([]);
  let walkedTo = $state.raw<Cell>();
  /** Whether the arrow keys move the brush in their plot, rather than go to another. */
  let entered = $state(false);

  const cursor = $derived(
    walkedTo && walkedTo.row < matrix.dimensions.length ? walkedTo : matrix.cells[0],
  );

  const outline = $derived.by(() => {
    if (drag?.extents) return boxOf(drag.cell, drag.extents);
    const { brushes } = comparison;
    const [column, row] = brushedNames.map((name) =>
      matrix.dimensions.findIndex((each) => each.name === name),
    );
    if (column < 0 || row < 0 || !brushedNames.some((name) => brushes[name])) return undefined;
    const extents = axesOf({ column, row }).map(({ name, scale }) =>
      brushes[name] ? scale.extent(brushes[name]) : WHOLE,
    );
    return boxOf({ column, row }, extents);
  });

  function boxOf({ column, row }: Cell, [across, up]: Extent[]): string {
    const [left, right] = across.map((at) => matrix.x(column, at));
    const [bottom, top] = up.map((at) => matrix.y(row, at));
    return `M${left},${top}H${right}V${bottom}H${left}Z`;
  }

  const axesOf = ({ column, row }: Cell) => [matrix.dimensions[column], matrix.dimensions[row]];

  const greys = $derived(Array<string>(models.length).fill(theme.colour("--rest")));
  /** Each model's point in every plot. */
  const points = $derived.by(() => {
    const { cells } = matrix;
    return models.map((_, model) => cells.map((cell) => matrix.point(cell, model)));
  });

  function draw(canvas: HTMLCanvasElement, drawn: number[], colours: string[], opacity: number) {
    const context = prepare(canvas, matrix.width, matrix.height);
    const crowded = models.length > CROWD;
    context.globalAlpha = opacity;
    for (const model of drawn) {
      context.fillStyle = colours[model];
      for (const [x, y] of points[model]) {
        // At this size squares read as dots, and on whole pixels are many times as quick to draw.
        if (crowded) context.fillRect(Math.round(x) - 1, Math.round(y) - 1, 2, 2);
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

  function onkeydown(event: KeyboardEvent) {
    const step = stepOf(event);
    if (step && entered) {
      const axes = axesOf(cursor);
      if (axes.some(({ name }) => !brushedNames.includes(name))) clearBrush();
      brushedNames = axes.map(({ name }) => name);
      const [axis, by] = step[0] ? [axes[0], step[0]] : [axes[1], -step[1]];
      const span = stepped(axis, comparison.brushes[axis.name], by, event.shiftKey);
      comparison.brush({ [axis.name]: span });
    } else if (step) walkedTo = matrix.beside(cursor, step);
    else if (event.key === "Enter" || event.key === " ") entered = !entered;
    else if (event.key === "Delete" || event.key === "Backspace") clearBrush();
    else return;
    event.preventDefault();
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

<!-- All the models in grey lie under the kept ones, so a brush draws only those again. -->
<canvas aria-hidden="true" {@attach (canvas) => draw(canvas, range(models.length), greys, 0.2)}
></canvas>
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (the plots are pixels) -->
<div
  role="application"
  aria-label="{entered ? 'Brush in' : 'Plot of'} {axesOf(cursor)
    .map(({ label }) => label)
    .join(' and ')}"
  aria-describedby="matrix-keys"
  tabindex="0"
  onblur={() => (entered = false)}
  {onkeydown}
>
  <canvas
    aria-hidden="true"
    onpointerdown={press}
    onpointermove={move}
    onpointerup={release}
    onpointerleave={() => (pointer = comparison.hoveredId = undefined)}
    {@attach (canvas) => draw(canvas, comparison.keptModels, comparison.colours, 0.75)}
  ></canvas>
</div>
<svg aria-hidden="true">
  <path d={outline} />
  <rect
    class={{ entered }}
    x={cursor.column * matrix.cellWidth}
    y={cursor.row * matrix.cellHeight}
    width={matrix.cellWidth}
    height={matrix.cellHeight}
  />
  {#each [activeIndex, hoveredIndex] as model, layer (layer)}
    {#each model < 0 ? [] : matrix.cells as cell, index (index)}
      {const [cx, cy] = $derived(matrix.point(cell, model))}
      <circle {cx} {cy} r="3.5" fill={layer ? "var(--text)" : "var(--focus)"} />
    {/each}
  {/each}
</svg>
<ModelTip {pointer} />

<style>
  div,
  canvas,
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }

  /* The focus shows on one plot. */
  div {
    outline: none;
  }

  rect {
    rx: 4px;
    fill: none;
    stroke-width: 2;
    stroke-dasharray: 5 3;
  }

  div:focus-visible + svg rect {
    stroke: var(--accent);
  }

  .entered {
    stroke-dasharray: none;
  }

  /* Only the triangle of plots takes the pointer, so the correlations keep their tooltips. */
  div canvas {
    clip-path: polygon(0 0, 100% 100%, 0 100%);
    cursor: crosshair;
    pointer-events: auto;
    touch-action: none;
  }

  path {
    fill: color-mix(in srgb, var(--accent) 14%, transparent);
    stroke: var(--accent);
  }

  circle {
    stroke: var(--panel);
  }
</style>

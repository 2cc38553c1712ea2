<!-- Every model's line on a canvas, under the active and the hovered one in SVG. -->
<script lang="ts">
  import { range, sort } from "d3";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { theme } from "../../state/theme.svelte";
  import { prepare } from "../../ui/canvas.svelte";
  import ModelTip from "../../ui/ModelTip.svelte";
  import { lineOf, nearestLine, type Run } from "./lines";

  interface Props {
    runs: Run[];
    curved: boolean;
    width: number;
    height: number;
  }

  const { runs, curved, width, height }: Props = $props();
  const { comparison } = useExperiment();
  const { models, activeIndex, hoveredIndex } = $derived(comparison);
  let pointer = $state.raw<{ x: number; y: number }>();

  const pathOf = (model: number) => (model < 0 ? "" : runs.map(lineOf(model, curved)).join(""));
  const grey = $derived(theme.colour("--rest"));
  /** The highest values are drawn last, on top. */
  const stacking = $derived(
    sort(range(models.length), (model) => comparison.shades?.[model] ?? -1),
  );

  function draw(canvas: HTMLCanvasElement) {
    const context = prepare(canvas, width, height);
    const { kept, keptModels, colours } = comparison;
    const opacity = (lines: number) => Math.min(0.9, 4.5 / Math.sqrt(lines));
    // Straight onto the canvas: a brush moves the heatmap's rows, so no path would last.
    const stroke = (model: number) => {
      context.beginPath();
      runs.forEach(lineOf(model, curved).context(context));
      context.stroke();
    };
    context.strokeStyle = grey;
    context.globalAlpha = opacity(models.length) / 4;
    for (const model of stacking) if (!kept[model]) stroke(model);
    context.globalAlpha = opacity(keptModels.length);
    context.lineWidth = keptModels.length > 60 ? 1 : 1.5;
    for (const model of stacking.filter((model) => kept[model])) {
      context.strokeStyle = colours[model];
      context.setLineDash(models[model].health === "ok" ? [] : [4, 3]);
      stroke(model);
    }
  }

  function hover(event?: PointerEvent) {
    const model = event && nearestLine(runs, comparison.keptModels, event.offsetX, event.offsetY);
    comparison.hoveredId = model === undefined ? undefined : models[model].id;
    pointer = event && { x: event.clientX, y: event.clientY };
  }
</script>

<canvas
  aria-hidden="true"
  style:cursor={hoveredIndex < 0 ? null : "pointer"}
  onpointermove={hover}
  onpointerleave={() => hover()}
  onclick={() => (comparison.chosenId = comparison.hoveredId ?? comparison.chosenId)}
  {@attach draw}
></canvas>
<svg aria-hidden="true">
  {#each [activeIndex, hoveredIndex] as model, layer (layer)}
    {const d = $derived(pathOf(model))}
    <path class="halo" {d} />
    <path stroke={layer ? "var(--text)" : "var(--focus)"} {d} />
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

  svg {
    fill: none;
    stroke-width: 2.25;
    stroke-linejoin: round;
    pointer-events: none;
  }

  .halo {
    stroke: var(--panel);
    stroke-width: 4.5;
  }
</style>

<!-- Every model on two metrics. Those of the front are ringed, and joined by steps. -->
<script lang="ts">
  import { curveStepAfter, least, line, range, scaleLinear } from "d3";
  import type { Dimension } from "../../state/experiment/dimension";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import ModelTip from "../../ui/ModelTip.svelte";

  interface Props {
    across: Dimension;
    up: Dimension;
    /** Models' ids, the best on `across` first. */
    front: string[];
    /** Whether the metrics conflict. If not, the front may be luck, and is dashed. */
    opposed: boolean;
  }

  const { across, up, front, opposed }: Props = $props();
  const { comparison } = useExperiment();
  const MARGIN = { left: 50, right: 18, top: 30, bottom: 40 };
  const REACH = 10;
  let width = $state(0);
  let height = $state(0);
  let pointer = $state.raw<{ x: number; y: number }>();

  const { models, kept, colours, activeIndex, hoveredIndex } = $derived(comparison);
  const toX = $derived(scaleLinear([MARGIN.left, width - MARGIN.right]));
  const toY = $derived(scaleLinear([height - MARGIN.bottom, MARGIN.top]));
  const x = (model: number) => toX(across.positions[model]);
  const y = (model: number) => toY(up.positions[model]);
  const members = $derived(
    front.map((id) => models.findIndex((model) => model.id === id)).filter((model) => model >= 0),
  );
  const better = ({ label, lowerIsBetter }: Dimension) =>
    `${label}, ${lowerIsBetter ? "lower" : "higher"} is better`;

  function hover(event?: PointerEvent) {
    const distance = (at: number) => Math.hypot(x(at) - event!.offsetX, y(at) - event!.offsetY);
    const model = event && least(comparison.keptModels, distance);
    const reached = model !== undefined && distance(model) <= REACH;
    comparison.hoveredId = reached ? models[model].id : undefined;
    pointer = event && { x: event.clientX, y: event.clientY };
  }
</script>

<div bind:clientWidth={width} bind:clientHeight={height}>
  <svg
    {width}
    {height}
    aria-hidden="true"
    style:cursor={hoveredIndex < 0 ? null : "pointer"}
    onpointermove={hover}
    onpointerleave={() => hover()}
    onclick={() => (comparison.chosenId = comparison.hoveredId ?? comparison.chosenId)}
  >
    <text x="12" y="18">{better(up)}</text>
    <text x={toX(1)} y={height - 8} text-anchor="end">{better(across)}</text>
    {#each up.scale.ticks(Math.max(1, height / 60)) as { at, label } (label)}
      <line x1={toX(0)} x2={toX(1)} y1={toY(at)} y2={toY(at)} />
      <text x={toX(0) - 6} y={toY(at)} dy="0.35em" text-anchor="end">{label}</text>
    {/each}
    {#each across.scale.ticks(Math.max(1, width / 90)) as { at, label } (label)}
      <line x1={toX(at)} x2={toX(at)} y1={toY(0)} y2={toY(1)} />
      <text x={toX(at)} y={toY(0) + 15} text-anchor="middle">{label}</text>
    {/each}
    <path d={line(x, y).curve(curveStepAfter)(members)} stroke-dasharray={opposed ? null : "4 3"} />
    {#each range(models.length) as model (model)}
      <circle
        cx={x(model)}
        cy={y(model)}
        r={models.length > 80 ? 2.5 : 4}
        fill={kept[model] ? colours[model] : "var(--rest)"}
        opacity={kept[model] ? 0.85 : 0.25}
      />
    {/each}
    {#each [activeIndex, hoveredIndex] as model, layer (layer)}
      {#if model >= 0}
        <circle cx={x(model)} cy={y(model)} r="4.5" fill={layer ? "var(--text)" : "var(--focus)"} />
      {/if}
    {/each}
  </svg>
  {#each members as model (model)}
    <button
      aria-label="{models[model].name}, on the front"
      style:left="{x(model)}px"
      style:top="{y(model)}px"
      onclick={() => (comparison.chosenId = models[model].id)}
    ></button>
  {/each}
</div>
<ModelTip {pointer} />

<style>
  div {
    position: relative;
    flex: 1;
    min-height: 0;
  }

  svg,
  button {
    position: absolute;
  }

  /* The plot takes the pointer for all of its points, and the rings serve the keyboard. */
  svg > *,
  button {
    pointer-events: none;
  }

  text {
    fill: var(--muted);
    font-size: 11px;
  }

  line {
    stroke: var(--rule);
  }

  path {
    fill: none;
    stroke: var(--text);
    stroke-width: 1.25;
  }

  button {
    width: 14px;
    height: 14px;
    border: 1.25px solid var(--text);
    border-radius: 50%;
    outline-offset: 2px;
    translate: -50% -50%;
  }
</style>

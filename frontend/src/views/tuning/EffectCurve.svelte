<!-- A metric along one hyperparameter, with its 95% band. -->
<script lang="ts">
  import { area, line, scaleLinear } from "d3";
  import type { Effect } from "../../state/experiment/advice.svelte";
  import { type Extent, FEW_VALUES, formatValue, makeScale } from "../../state/experiment/scale";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { compact, percent } from "../../ui/format";

  type Point = Effect["curve"][number];

  const { effect: found, domain }: { effect: Effect; domain: Extent } = $props();
  const workspace = useExperiment();
  const MARGIN = { left: 36, right: 6, top: 6, bottom: 20 };
  let width = $state(0);
  let height = $state(0);

  const { name, curve, verdict, share, best } = $derived(found);
  const matters = $derived(verdict === "matters");
  /** `pretrained` has no axis, and its values are models' ids. */
  const axis = $derived(workspace.comparison.dimensions.find((each) => each.name === name));
  const named = (text: string) =>
    workspace.experiment.models.find(({ id }) => id === text)?.name ?? text;
  const scale = $derived(
    makeScale(
      curve.map(({ value }) => value),
      axis?.scale.kind ?? "category",
      { integer: axis?.integer, usual: [] },
    ),
  );
  const across = $derived(scaleLinear([MARGIN.left, width - MARGIN.right]));
  const x = ({ value }: Point) => across(scale.place(value));
  const y = $derived(scaleLinear(domain, [height - MARGIN.bottom, MARGIN.top]));
  const mean = ({ mean }: Point) => y(mean);
  const band = area<Point>(
    x,
    ({ low }) => y(low),
    ({ high }) => y(high),
  );
  const reading = $derived(matters ? `best at ${named(formatValue(best))}` : verdict);
</script>

<figure aria-label="Effect of {name}" style:--tone={matters ? "var(--accent)" : "var(--rest)"}>
  <figcaption>
    <h3 class="row">
      <span class="clip">{name}</span>
      {#if matters}<span class="share" title="Its share of the variance">
          {percent(share)}
        </span>{/if}
    </h3>
    <p class="muted small clip">{reading}</p>
  </figcaption>
  <div bind:clientWidth={width} bind:clientHeight={height}>
    <svg {width} {height} aria-hidden="true">
      {#each y.ticks(Math.max(2, height / 45)) as tick (tick)}
        <line class="grid" x1={MARGIN.left} x2={width} y1={y(tick)} y2={y(tick)} />
        <text x={MARGIN.left - 4} y={y(tick)} dy="0.35em" text-anchor="end">{compact(tick)}</text>
      {/each}
      {#each scale.ticks(Math.max(1, width / 90)) as { at, label } (label)}
        <text x={across(at)} y={height - 5} text-anchor="middle">{named(label)}</text>
      {/each}
      {#if scale.kind === "category"}
        {#each curve as point (point.value)}
          <line class="range" x1={x(point)} x2={x(point)} y1={y(point.low)} y2={y(point.high)} />
        {/each}
      {:else}
        <path class="band" d={band(curve)} />
        <path class="curve" d={line(x, mean)(curve)} />
      {/if}
      {#each curve as point (point.value)}
        {#if curve.length <= FEW_VALUES || point.value === best}
          <circle cx={x(point)} cy={mean(point)} r={point.value === best ? 4.5 : 3} />
        {/if}
      {/each}
    </svg>
  </div>
</figure>

<style>
  figure {
    display: flex;
    flex-direction: column;
    min-width: 0;
  }

  h3 {
    gap: 6px;
    font-weight: 500;
  }

  .share {
    color: var(--accent);
  }

  div {
    position: relative;
    flex: 1;
  }

  svg {
    position: absolute;
    overflow: visible;
  }

  text {
    fill: var(--muted);
    font-size: 10px;
  }

  .grid {
    stroke: var(--rule);
  }

  .band {
    fill: var(--tone);
    opacity: 0.18;
  }

  .range {
    stroke: var(--tone);
    stroke-width: 10;
    opacity: 0.18;
  }

  .curve {
    fill: none;
    stroke: var(--tone);
    stroke-width: 2;
  }

  circle {
    fill: var(--tone);
    stroke: var(--panel);
  }
</style>

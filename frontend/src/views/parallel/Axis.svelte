<script lang="ts">
  import { sort, sum } from "d3";
  import { type Bin, binsOf, stacked, stepped } from "../../state/experiment/bins";
  import type { Dimension } from "../../state/experiment/dimension";
  import { describeSpan, type Extent } from "../../state/experiment/scale";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { theme } from "../../state/theme.svelte";
  import { counted, rounded } from "../../ui/format";
  import { ramp } from "../../ui/palette";
  import Brush from "./Brush.svelte";
  import type { PlotSettings } from "./settings.svelte";

  interface Props {
    dimension: Dimension;
    settings: PlotSettings;
    x: number;
    height: number;
  }

  const { dimension, settings, x, height }: Props = $props();
  const { comparison } = useExperiment();
  const TICK_SPACING = 46;
  const LONGEST_BAR = 28;
  /** The longest bar stands for at least this many models, so that one never looks like many. */
  const FULL_BAR = 5;

  const { name, scale } = $derived(dimension);
  const yOf = (position: number) => height * settings.depth(name, position);
  const pixels = (extent: Extent) => sort(extent.map(yOf)) as Extent;
  const span = $derived(comparison.brushes[name]);

  const outcome = $derived(comparison.colouring);
  const bins = $derived(binsOf(dimension));
  const colourAt = $derived(ramp(theme.dark));
  const perModel = $derived(
    LONGEST_BAR / Math.max(FULL_BAR, ...bins.map((bin) => bin.members.length)),
  );

  /** The shades of each bin's models that pass the filters. */
  const passing = $derived.by(() => {
    const { kept, shades } = comparison;
    return bins.map(({ members }) =>
      members.filter((model) => kept[model]).map((model) => shades?.[model] ?? null),
    );
  });

  function describe({ members }: Bin): string {
    const known = members.map((model) => outcome?.values[model]).filter(Number.isFinite);
    const mean = rounded(sum(known, Number) / known.length);
    return (
      counted(members.length, "model") + (known.length ? `, mean ${outcome!.label} ${mean}` : "")
    );
  }

  function onbrush(selection: Extent | undefined) {
    const positions = selection && sort(selection.map((y) => settings.depth(name, y / height)));
    comparison.brush({ [name]: positions && scale.span(positions as Extent) });
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      const by = (event.key === "ArrowUp") === Boolean(settings.flipped[name]) ? -1 : 1;
      comparison.brush({ [name]: stepped(dimension, span, by, event.shiftKey) });
    } else if (event.key === "Delete" || event.key === "Backspace") onbrush(undefined);
    else return;
    event.preventDefault();
  }
</script>

<g
  role="group"
  aria-label="{dimension.label} axis"
  transform="translate({x})"
  ondblclick={() => settings.flip(name)}
>
  <line class="untried" y2={height} />
  {#each bins as bin, index (bin.extent[0])}
    {const [top, bottom] = $derived(pixels(bin.extent))}
    <line y1={top} y2={bottom} />
    {#if settings.histograms}
      <g>
        <title>{describe(bin)}</title>
        <rect
          class="total"
          x="2"
          y={top}
          width={bin.members.length * perModel}
          height={bottom - top}
        />
        {#each stacked(passing[index]) as part, tier (tier)}
          <rect
            x={2 + part.start * perModel}
            y={top + 0.5}
            width={part.length * perModel}
            height={bottom - top - 1}
            fill={part.shade === null ? "var(--rest)" : colourAt(part.shade)}
          />
        {/each}
      </g>
    {/if}
  {/each}
  {#each scale.ticks(height / TICK_SPACING) as { at, label } (label)}
    <line x1="-4" y1={yOf(at)} y2={yOf(at)} />
    <text x="-7" y={yOf(at)} dy="0.35em">{label}</text>
  {/each}
  <g
    role="slider"
    tabindex="0"
    aria-label="Filter by {dimension.label}"
    aria-orientation="vertical"
    aria-valuenow={span ? Math.round(100 * scale.place(span.low)) : 0}
    aria-valuetext={span ? describeSpan(span) : "No filter"}
    {onkeydown}
  >
    <Brush {height} selection={span && pixels(scale.extent(span))} {onbrush} />
  </g>
</g>

<style>
  line {
    stroke: var(--text);
    stroke-width: 1.25;
  }

  [role="slider"]:focus:not(:focus-visible) {
    outline: none;
  }

  .untried {
    stroke: var(--rest);
    stroke-width: 1;
    stroke-dasharray: 2 3;
  }

  .total {
    fill: color-mix(in srgb, var(--rest) 35%, var(--panel));
    stroke: var(--panel);
    stroke-width: 2;
    paint-order: stroke;
  }

  text {
    fill: var(--text);
    stroke: var(--panel);
    stroke-width: 5.5;
    stroke-linejoin: round;
    paint-order: stroke;
    font-size: 11px;
    font-variant-numeric: tabular-nums;
    text-anchor: end;
    pointer-events: none;
  }
</style>

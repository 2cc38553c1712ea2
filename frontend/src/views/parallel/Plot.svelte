<!-- The parallel coordinates, with the heatmap as one of their axes. -->
<script lang="ts">
  import { range, sort } from "d3";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { arrange, HEATMAP, moved, ordered, type Place } from "./arrangement";
  import Axis from "./Axis.svelte";
  import AxisMenu from "./AxisMenu.svelte";
  import AxisTitle from "./AxisTitle.svelte";
  import Heatmap from "./Heatmap.svelte";
  import { middleOf, rowEdges } from "./lens";
  import { bundled, type Run } from "./lines";
  import Lines from "./Lines.svelte";
  import type { PlotSettings } from "./settings.svelte";

  const { settings, withHeatmap }: { settings: PlotSettings; withHeatmap: boolean } = $props();
  const { comparison, inquiry } = useExperiment();
  const TOP = 38;
  const LEGEND_ROOM = 250;
  const HINT = "Drag it or press ← → to move the axis. Double-click or press ↑ to flip it.";
  let available = $state(0);
  let outerHeight = $state(0);
  let dragged = $state.raw<{ name: string; x: number }>();

  const height = $derived(Math.max(40, outerHeight - TOP - (withHeatmap ? 62 : 48)));
  const axisOf = $derived(Object.fromEntries(comparison.shown.map((each) => [each.name, each])));
  const named = (role: string) =>
    comparison.shown.filter((each) => each.role === role).map(({ name }) => name);
  const usual = $derived([
    ...named("hyperparameter"),
    ...(withHeatmap ? [HEATMAP] : []),
    ...named("metric"),
  ]);
  const order = $derived(ordered(usual, settings.order));
  const { places: homes, width } = $derived(arrange(order, available));
  const centre = ({ left, right }: Place) => (left + right) / 2;
  const places = $derived(
    homes.map((home) => {
      const shift = home.name === dragged?.name ? dragged.x - centre(home) : 0;
      return { ...home, left: home.left + shift, right: home.right + shift };
    }),
  );

  const rows = $derived.by(() => {
    const { length } = comparison.models;
    if (settings.rowOrder === "cluster") return inquiry.clusteredRows ?? range(length);
    const here = order.indexOf(HEATMAP);
    const axes = comparison.shown.filter(({ role }) => role === settings.rowOrder);
    const nearestFirst = sort(axes, ({ name }) => Math.abs(order.indexOf(name) - here));
    return settings.rowsAlong(nearestFirst, length);
  });
  const edges = $derived(
    rowEdges(
      rows.map((model) => comparison.brushed[model]),
      rows.indexOf(comparison.activeIndex),
      height,
    ),
  );
  const rowCentres = $derived.by(() => {
    const centres = new Array<number>(rows.length);
    rows.forEach((model, row) => (centres[model] = middleOf(edges, row)));
    return centres;
  });

  const heights = $derived(
    Object.fromEntries(
      comparison.shown.map(({ name, positions }) => [
        name,
        positions.map((at) => height * settings.depth(name, at)),
      ]),
    ),
  );
  const runs = $derived.by(() => {
    const runs: Run[] = [[]];
    for (const { name, left, right } of places) {
      const ys: number[] | undefined = heights[name];
      runs.at(-1)!.push({ x: left, ys: ys ?? rowCentres });
      if (!ys) runs.push([{ x: right, ys: rowCentres }]);
    }
    return runs
      .filter((run) => run.length > 1)
      .map((run) => (settings.bundling ? bundled(run, height) : run));
  });

  function drag(name: string, x?: number) {
    dragged = x === undefined ? undefined : { name, x };
    if (x === undefined) return;
    const others = homes.filter((home) => home.name !== name);
    const index = others.filter((home) => centre(home) < x).length;
    if (index !== order.indexOf(name)) settings.order = moved(order, name, index);
  }
</script>

<div class="frame" bind:clientWidth={available} bind:clientHeight={outerHeight}>
  <div class="plot" style:top="{TOP}px" style:width="{width}px" style:height="{height}px">
    <Lines {runs} curved={settings.bundling} {width} {height} />
    <svg>
      {#each comparison.shown as dimension (dimension.name)}
        <Axis {dimension} {settings} x={places[order.indexOf(dimension.name)].left} {height} />
      {/each}
    </svg>
    <!-- In a fixed order, since an element that is moved in the page loses the focus. -->
    {#each usual as name (name)}
      {const index = $derived(order.indexOf(name))}
      {const place = $derived(places[index])}
      {const dimension = $derived(axisOf[name])}
      <AxisTitle
        x={centre(place)}
        width={dimension
          ? Math.min(110, (homes[1]?.left ?? width) - homes[0].right)
          : Math.max(110, place.right - place.left - LEGEND_ROOM)}
        hint={dimension ? `${dimension.help}\n${HINT}` : "Drag to move the heatmap."}
        ondrag={(x) => drag(name, x)}
        onstep={(by) => (settings.order = moved(order, name, index + by))}
        onflip={dimension && (() => settings.flip(name))}
      >
        {dimension?.label ??
          `Nearest to ${inquiry.answer?.sides.map(({ label }) => label).join(", ") ?? "the query"}`}
      </AxisTitle>
      {#if dimension}
        <AxisMenu {dimension} {settings} x={place.left} />
      {:else}
        <Heatmap {settings} {rows} {edges} left={place.left} width={place.right - place.left} />
      {/if}
    {/each}
  </div>
</div>

<style>
  .frame {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: auto hidden;
    user-select: none;
  }

  .plot,
  svg {
    position: absolute;
  }

  svg {
    width: 100%;
    height: 100%;
    overflow: visible;
    pointer-events: none;
  }

  svg :global(rect) {
    pointer-events: all;
  }
</style>

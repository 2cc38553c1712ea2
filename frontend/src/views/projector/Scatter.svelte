<script lang="ts">
  import { line, pointer, select, zoom as zoomBehaviour, zoomIdentity } from "d3";
  import type { Picture } from "../../state/picture";
  import { A, type Group } from "../../state/selection";
  import { useStudy } from "../../state/study.svelte";
  import { theme } from "../../state/theme.svelte";
  import { counted } from "../../ui/format";
  import { type Colouring, colourBytes } from "./colouring";
  import { enclosed, fit, nearest, type Point } from "./geometry";
  import HoverCard from "./HoverCard.svelte";
  import Points from "./Points.svelte";
  import { Mark } from "./renderer";

  interface Props {
    picture: Picture;
    colouring: Colouring;
    /** Whether dragging pans, rather than draws a lasso. */
    panning: boolean;
    onerror: (error: Error) => void;
  }

  const { picture, colouring, panning, onerror }: Props = $props();
  const workspace = useStudy();
  const REACH = 10;

  let surface: HTMLDivElement;
  let [width, height] = $state([0, 0]);
  let zoom = $state.raw(zoomIdentity);
  let drawing = $state.raw<Point[]>();
  let pointedAt = $state.raw<Point>();

  const positions = $derived(fit(picture, workspace.table.n_rows!, width, height));
  const crowding = $derived(Math.sqrt((width * height) / picture.rows.length));
  const diameter = $derived(Math.max(2, Math.min(11, 1.4 + 0.38 * crowding * Math.sqrt(zoom.k))));
  const rings = $derived(["--group-a", "--group-b", "--text"].map((name) => theme.colour(name)));
  const marks = $derived.by(() => {
    const { selection, matches, rowsA, rowsB } = workspace;
    const found = matches.value;
    const others = found || rowsA.length || rowsB.length ? Mark.dimmed : Mark.plain;
    return selection.map((group, row) =>
      found?.[row] ? Mark.found : group ? (group === A ? Mark.a : Mark.b) : others,
    );
  });

  // An outline means something only while its points and its selection stay as they were.
  let drawn = $state.raw<{ group: Group; outline: Point[]; rows: number[] }[]>([]);
  $effect.pre(() => (void positions, void (drawn = [])));
  const lassos = $derived(
    drawn.filter(({ group, rows }) => rows.some((row) => workspace.selection[row] === group)),
  );

  const zooming = zoomBehaviour<HTMLDivElement, unknown>()
    .scaleExtent([0.5, 500])
    .filter((event) => event.type === "wheel" || panning || event.button === 1 || event.altKey)
    .on("zoom", (event) => ([zoom, pointedAt] = [event.transform, undefined]));

  export const resetZoom = () => select(surface).call(zooming.transform, zoomIdentity);

  const inLayout = (event: PointerEvent) => zoom.invert(pointer(event, surface));
  const path = (outline: Point[]) => `${line()(outline.map((point) => zoom.apply(point)))}Z`;
  const tone = (group: Group) => (group === A ? "var(--group-a)" : "var(--group-b)");

  function onpointerdown(event: PointerEvent) {
    if (panning || event.button !== 0 || event.altKey) return;
    surface.setPointerCapture(event.pointerId);
    drawing = [inLayout(event)];
    workspace.hoveredRow = null;
  }

  function onpointermove(event: PointerEvent) {
    if (drawing) drawing = [...drawing, inLayout(event)];
    else {
      workspace.hoveredRow = nearest(positions, inLayout(event), REACH / zoom.k);
      pointedAt = [event.clientX, event.clientY];
    }
  }

  function onpointerup({ shiftKey: add }: PointerEvent) {
    if (!drawing) return;
    const [outline, { group }] = [drawing, workspace];
    const [x, y] = outline[0];
    const clicked = outline.every((at) => Math.hypot(at[0] - x, at[1] - y) < 4 / zoom.k);
    const hit = nearest(positions, outline[0], REACH / zoom.k);
    const rows = clicked ? (hit === null ? [] : [hit]) : enclosed(positions, outline);
    drawing = undefined;
    drawn = [...lassos.filter((old) => add || old.group !== group), { group, outline, rows }];
    workspace.select(rows, { add });
  }

  function onpointerleave() {
    [workspace.hoveredRow, pointedAt] = [null, undefined];
  }
</script>

<div
  role="img"
  aria-label="Projection of {counted(picture.rows.length, 'row')}"
  data-view={picture.viewId}
  class={{ panning }}
  bind:this={surface}
  bind:clientWidth={width}
  bind:clientHeight={height}
  {onpointerdown}
  {onpointermove}
  {onpointerup}
  {onpointerleave}
  onpointercancel={() => (drawing = undefined)}
  {@attach (self) => void select(self).call(zooming)}
>
  {#if width}
    <Points
      {positions}
      {marks}
      colours={colourBytes(colouring)}
      frame={{ width, height, zoom, diameter, rings }}
      {onerror}
    />
  {/if}
  <svg {width} {height}>
    {#each drawing ? [...lassos, { group: workspace.group, outline: drawing }] : lassos as lasso, index (index)}
      <path d={path(lasso.outline)} class="halo" />
      <path d={path(lasso.outline)} class="lasso" style:color={tone(lasso.group)} />
    {/each}
    {#if workspace.hoveredRow !== null && !Number.isNaN(positions[2 * workspace.hoveredRow])}
      {const at = $derived(2 * workspace.hoveredRow)}
      <circle
        cx={zoom.applyX(positions[at])}
        cy={zoom.applyY(positions[at + 1])}
        r={diameter / 2 + 3}
      />
    {/if}
  </svg>
</div>

{#if pointedAt && workspace.hoveredRow !== null}
  <HoverCard row={workspace.hoveredRow} {picture} at={pointedAt} />
{/if}

<style>
  div {
    position: absolute;
    inset: 0;
    cursor: crosshair;
    touch-action: none;
    user-select: none;
  }

  .panning {
    cursor: grab;
  }

  svg {
    position: absolute;
    fill: none;
    stroke-linejoin: round;
  }

  .halo {
    stroke: var(--panel);
    stroke-width: 4;
  }

  .lasso {
    fill: currentcolor;
    fill-opacity: 0.06;
    stroke: currentcolor;
    stroke-width: 1.5;
  }

  circle {
    stroke: var(--text);
    stroke-width: 2;
  }
</style>

<script lang="ts">
  import { line, pointer, select, zoom as zoomBehaviour, zoomIdentity } from "d3";
  import { untrack } from "svelte";
  import * as v from "valibot";
  import { kept } from "../../state/address/address.svelte";
  import { between, finite } from "../../state/address/schemas";
  import type { Picture } from "../../state/picture";
  import { A, type Group } from "../../state/selection";
  import { useStudy } from "../../state/study.svelte";
  import { theme } from "../../state/theme.svelte";
  import { pixelDensity } from "../../ui/canvas.svelte";
  import { counted } from "../../ui/format";
  import { type Colouring, colourBytes } from "./colouring";
  import { enclosed, fit, framing, nearest, type Point } from "./geometry";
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
  const ZOOMS: [number, number] = [0.5, 500];
  const REACH = 10;
  /** An outline is only a reminder, since the selection holds the rows. */
  const CORNERS_KEPT = 48;

  let surface: HTMLDivElement;
  let [width, height] = $state([0, 0]);
  let zoom = $state.raw(zoomIdentity);
  let drawing = $state.raw<Point[]>();
  let pointedAt = $state.raw<Point>();

  const frame = $derived(framing(picture, width, height));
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

  const lassos = $derived([
    ...workspace.lassos
      .filter(({ group }) => (group === A ? workspace.rowsA : workspace.rowsB).length)
      .map(({ group, outline }) => ({ group, outline: outline.map(frame.toPixels) })),
    ...(drawing ? [{ group: workspace.group, outline: drawing }] : []),
  ]);

  const zooming = zoomBehaviour<HTMLDivElement, unknown>()
    .scaleExtent(ZOOMS)
    .filter((event) => event.type === "wheel" || panning || event.button === 1 || event.altKey)
    .on("zoom", (event) => ([zoom, pointedAt] = [event.transform, undefined]));

  /** The zoom's scale, and the place in the layout that is in the middle of the window. */
  const looking = kept(
    "zoom",
    v.optional(v.strictTuple([between(...ZOOMS), finite, finite])),
    undefined,
  );
  const sized = $derived(width > 0 && height > 0);
  $effect(() => {
    if (sized) untrack(() => looking.current && lookAt(...looking.current));
  });
  $effect(() => {
    if (!sized) return;
    const middle = frame.toLayout(zoom.invert([width / 2, height / 2]), zoom.k);
    looking.current = zoom === zoomIdentity ? undefined : [+zoom.k.toPrecision(5), ...middle];
  });

  function lookAt(scale: number, ...middle: Point) {
    const [x, y] = frame.toPixels(middle);
    const transform = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-x, -y);
    select(surface).call(zooming.transform, transform);
  }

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
    const outline = drawing;
    const [x, y] = outline[0];
    const clicked = outline.every((at) => Math.hypot(at[0] - x, at[1] - y) < 4 / zoom.k);
    const hit = nearest(positions, outline[0], REACH / zoom.k);
    const rows = clicked ? (hit === null ? [] : [hit]) : enclosed(positions, outline);
    drawing = undefined;
    const every = Math.ceil(outline.length / CORNERS_KEPT);
    const corners = outline.filter((_, index) => index % every === 0);
    workspace.select(rows, { add, outline: corners.map((at) => frame.toLayout(at, zoom.k)) });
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
      frame={{ width, height, zoom, diameter, density: pixelDensity(), rings }}
      {onerror}
    />
  {/if}
  <svg {width} {height}>
    {#each lassos as lasso, index (index)}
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

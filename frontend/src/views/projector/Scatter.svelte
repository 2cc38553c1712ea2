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
  import { isModified, stepOf } from "../../ui/keys";
  import Annotations from "./Annotations.svelte";
  import ClusterNames from "./ClusterNames.svelte";
  import { type Colouring, colourBytes } from "./colouring";
  import { fit, framing, nearest, type Point } from "./geometry";
  import HoverCard from "./HoverCard.svelte";
  import Points from "./Points.svelte";
  import { enclosed } from "./lasso";
  import { marksOf } from "./marks";
  import SelectionBox from "./SelectionBox.svelte";

  interface Props {
    picture: Picture;
    colouring: Colouring;
    /** Whether dragging pans, rather than draws a lasso. */
    panning: boolean;
    onerror: (error: Error) => void;
  }

  const { picture, colouring, panning, onerror }: Props = $props();
  const workspace = useStudy();
  const { questions } = workspace;
  const ZOOMS: [number, number] = [0.5, 500];
  const REACH = 10;
  /** A pointer that moves less has clicked. */
  const SLIP = 4;
  const [KEY_ZOOM, KEY_PAN] = [1.5, 48];
  /** An outline is only a reminder, since the selection holds the rows. */
  const CORNERS_KEPT = 48;

  let surface: HTMLDivElement;
  let box = $state<SelectionBox>();
  let [width, height] = $state([0, 0]);
  let zoom = $state.raw(zoomIdentity);
  let drawing = $state.raw<Point[]>();
  let pointedAt = $state.raw<Point>();

  const frame = $derived(framing(picture, width, height));
  const positions = $derived(fit(picture, workspace.table.n_rows!, width, height));
  const crowding = $derived(Math.sqrt((width * height) / picture.rows.length));
  const diameter = $derived(Math.max(2, Math.min(11, 1.4 + 0.38 * crowding * Math.sqrt(zoom.k))));
  const opacity = $derived(Math.max(0.12, Math.min(0.75, 0.5 * crowding * zoom.k)));
  const rings = $derived(["--group-a", "--group-b", "--text"].map((name) => theme.colour(name)));
  const marks = $derived.by(() => {
    const { selection, matches, rowsA, rowsB } = workspace;
    const selected = rowsA.length + rowsB.length > 0;
    const flagged = [...questions.flagged.keys()];
    return marksOf({ selection, selected, found: matches.value, flagged });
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
  export const focusBox = () => box?.focus();

  const inLayout = (event: PointerEvent) => zoom.invert(pointer(event, surface));
  const unzoomed = (corners: Point[]) => corners.map((corner) => zoom.invert(corner));
  const path = (outline: Point[]) => `${line()(outline.map((point) => zoom.apply(point)))}Z`;
  const tone = (group: Group) => (group === A ? "var(--group-a)" : "var(--group-b)");

  const isOnName = ({ target }: Event) => Boolean((target as Element).closest("button"));
  const isClick = (outline: Point[]) =>
    outline.every(([x, y]) => Math.hypot(x - outline[0][0], y - outline[0][1]) < SLIP / zoom.k);

  function placeOf(row: number): Point | undefined {
    const [x, y] = positions.subarray(2 * row, 2 * row + 2);
    return Number.isNaN(x) ? undefined : zoom.apply([x, y]);
  }

  function onpointerdown(event: PointerEvent) {
    if (panning || event.button !== 0 || event.altKey) return;
    // A lasso may start on a name, which keeps the pointer for as long as it may be a click.
    (event.target as Element).setPointerCapture(event.pointerId);
    drawing = [inLayout(event)];
    workspace.hoveredRow = null;
  }

  function onpointermove(event: PointerEvent) {
    if (drawing) {
      drawing = [...drawing, inLayout(event)];
      if (!isClick(drawing)) surface.setPointerCapture(event.pointerId);
    } else {
      const reach = isOnName(event) ? 0 : REACH / zoom.k;
      workspace.hoveredRow = nearest(positions, inLayout(event), reach);
      pointedAt = [event.clientX, event.clientY];
    }
  }

  function onpointerup(event: PointerEvent) {
    const [outline, add] = [drawing, event.shiftKey];
    drawing = undefined;
    if (!outline || (isOnName(event) && isClick(outline))) return;
    if (!isClick(outline)) return selectWithin(outline, add);
    const hit = nearest(positions, outline[0], REACH / zoom.k);
    workspace.select(hit === null ? [] : [hit], { add });
  }

  function selectWithin(outline: Point[], add: boolean) {
    const rows = enclosed(positions, outline);
    const every = Math.ceil(outline.length / CORNERS_KEPT);
    const corners = outline.filter((_, index) => index % every === 0);
    workspace.select(rows, { add, outline: corners.map((at) => frame.toLayout(at, zoom.k)) });
  }

  function onpointerleave() {
    [workspace.hoveredRow, pointedAt] = [null, undefined];
  }

  function onkeydown(event: KeyboardEvent) {
    if (isModified(event)) return;
    const arrow = stepOf(event);
    const pan = (x: number, y: number) => () =>
      zooming.translateBy(select(surface), (-x * KEY_PAN) / zoom.k, (-y * KEY_PAN) / zoom.k);
    const scale = (by: number) => () => zooming.scaleBy(select(surface), by);
    const move = arrow
      ? pan(...arrow)
      : {
          "+": scale(KEY_ZOOM),
          "=": scale(KEY_ZOOM),
          "-": scale(1 / KEY_ZOOM),
          "0": resetZoom,
        }[event.key];
    if (move) event.preventDefault();
    move?.();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (no role means a map) -->
<div
  role="application"
  aria-label="Picture. The arrow keys pan it, plus and minus zoom, and S selects with a box."
  tabindex="0"
  class={["surface", { panning }]}
  {onkeydown}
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
  <div
    role="img"
    aria-label="Projection of {counted(picture.rows.length, 'row')}"
    data-view={picture.viewId}
  >
    {#if width}
      <Points
        {positions}
        {marks}
        colours={colourBytes(colouring)}
        frame={{ width, height, zoom, diameter, opacity, density: pixelDensity(), rings }}
        {onerror}
      />
    {/if}
    <svg {width} {height}>
      {#each lassos as lasso, index (index)}
        <path d={path(lasso.outline)} class="halo" />
        <path d={path(lasso.outline)} class="lasso" style:color={tone(lasso.group)} />
      {/each}
      <Annotations {placeOf} radius={diameter / 2} />
    </svg>
  </div>
  <p class="remark small screen-only" aria-hidden="true">
    Arrows pan · + and − zoom · 0 resets · S selects with a box
  </p>
  {#if sized && !workspace.sketch}
    <SelectionBox
      bind:this={box}
      {width}
      {height}
      tone={tone(workspace.group)}
      rowsWithin={(corners) => enclosed(positions, unzoomed(corners)).length}
      onselect={(corners, add) => selectWithin(unzoomed(corners), add)}
    />
  {/if}
  {#if sized && questions.clusters.value?.picture === picture}
    <ClusterNames
      found={questions.clusters.value}
      toPixels={frame.toPixels}
      {zoom}
      {width}
      {height}
    />
  {/if}
</div>

{#if pointedAt && workspace.hoveredRow !== null}
  <HoverCard row={workspace.hoveredRow} {picture} at={pointedAt} />
{/if}

<style>
  div {
    position: absolute;
    inset: 0;
  }

  .surface {
    outline-offset: -2px;
    cursor: crosshair;
    touch-action: none;
    user-select: none;
  }

  .surface:not(:focus-visible) > p {
    display: none;
  }

  .panning {
    cursor: grab;
  }

  svg {
    position: absolute;
    fill: none;
    stroke-linejoin: round;
    pointer-events: none;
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
</style>

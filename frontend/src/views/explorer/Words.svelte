<!-- The map itself, which pans and zooms. -->
<script lang="ts">
  import Scan from "@lucide/svelte/icons/scan";
  import { type D3ZoomEvent, select, sort, zoom, zoomIdentity } from "d3";
  import { MAP_SCALES } from "../../state/experiment/inquiry.svelte";
  import { kindOfKey } from "../../state/experiment/kinds";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { theme } from "../../state/theme.svelte";
  import Button from "../../ui/Button.svelte";
  import { prepare } from "../../ui/canvas.svelte";
  import { isModified, isTyping, stepOf } from "../../ui/keys";
  import { fitted, type Point } from "./maps";
  import { nextToward, placeLabels } from "./placement";
  import { idOf, labelSize, type Standing, STANDINGS } from "./standing";
  import Word from "./Word.svelte";

  const { points }: { points: Point[] } = $props();
  const workspace = useExperiment();
  const { inquiry } = workspace;
  /** Past this many, words are only dots until a zoom gives them room. */
  const MOST_NAMED = 220;
  /** Up to this many, a label is worth a long leader line. */
  const ALL_NAMED = 80;
  const KEY_PAN = 60;
  const KEY_ZOOM = 1.5;
  let element: HTMLElement;
  let width = $state(0);
  let height = $state(0);
  let panning = $state(false);

  const view = $derived.by(() => {
    const [scale, right, down] = inquiry.mapZoom ?? [1, 0, 0];
    return zoomIdentity.translate(right * width, down * height).scale(scale);
  });
  const sides = $derived(inquiry.answer?.sides.map(({ label }) => label) ?? []);
  function standingOf(word: string): Standing {
    if (sides.includes(word)) return "query";
    return inquiry.labelOf(word) || inquiry.highlighted.has(word) ? "marked" : "plain";
  }

  const ranked = $derived(
    sort(
      fitted(points, width, height).map((point) => ({
        ...point,
        standing: standingOf(point.label),
      })),
      ({ standing }) => STANDINGS.indexOf(standing),
    ),
  );
  const visible = $derived(
    ranked
      .map((point) => ({ ...point, x: view.applyX(point.x), y: view.applyY(point.y) }))
      .filter(({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height),
  );
  const named = $derived.by(() => {
    const sparse = visible.length <= ALL_NAMED;
    const words = visible.slice(0, MOST_NAMED).map((word) => {
      return {
        ...word,
        ...labelSize(word.label, word.standing),
        vital: sparse || word.standing !== "plain",
      };
    });
    const boxes = placeLabels(words, width, height);
    // In a fixed order, since moving an element in the page would cut its animation short.
    return sort(
      words.map((word, index) => ({ ...word, box: boxes[index] })),
      ({ label }) => label,
    );
  });
  const cursor = $derived(named.find(({ label }) => label === inquiry.hovered));

  const zooming = zoom<HTMLElement, unknown>()
    .scaleExtent(MAP_SCALES)
    .clickDistance(4)
    .on("zoom", ({ transform: { k, x, y }, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      inquiry.mapZoom = [+k.toFixed(3), +(x / width).toFixed(4), +(y / height).toFixed(4)];
      panning = Boolean(sourceEvent);
    })
    .on("end", () => (panning = false));
  const fit = () => (inquiry.mapZoom = undefined);
  $effect(() => void select(element).call(zooming).on("dblclick.zoom", null));
  // A gesture starts from the transform that D3 keeps on the element.
  $effect(() => void select(element).property("__zoom", view));

  function drawDots(canvas: HTMLCanvasElement) {
    const context = prepare(canvas, width, height);
    [context.fillStyle, context.globalAlpha] = [theme.colour("--rest"), 0.45];
    for (const { x, y } of visible.slice(MOST_NAMED)) context.fillRect(x - 1, y - 1, 2, 2);
  }

  /** The cursor starts on the most important word in view. */
  const enter = () => (inquiry.hovered = visible.at(0)?.label);

  function onkeydown(event: KeyboardEvent) {
    if (isModified(event)) return;
    const [step, { key, shiftKey }] = [stepOf(event), event];
    const scale = (by: number) =>
      zooming.scaleBy(select(element), by, cursor && [cursor.x, cursor.y]);
    if (step && shiftKey) {
      const [x, y] = step.map((way) => (-way * KEY_PAN) / view.k);
      zooming.translateBy(select(element), x, y);
    } else if (step && cursor) inquiry.hovered = (nextToward(named, cursor, step) ?? cursor).label;
    else if (step) enter();
    else if (key === "+" || key === "=") scale(KEY_ZOOM);
    else if (key === "-") scale(1 / KEY_ZOOM);
    else if (key === "0") fit();
    else if (!cursor || event.target !== element) return;
    else if (key === " " && cursor.standing !== "query") inquiry.toggle(cursor.label);
    else if (key === "Enter") inquiry.ask(cursor.label);
    else return;
    event.preventDefault();
  }

  function labelByKey(event: KeyboardEvent) {
    const word = inquiry.hovered ?? inquiry.selected;
    const kind = workspace.editable && kindOfKey(event);
    if (!word || !kind || sides.includes(word)) return;
    if (isModified(event) || event.repeat || isTyping(event)) return;
    event.preventDefault();
    inquiry.quickLabel(word, kind);
  }
</script>

<svelte:window onkeydown={labelByKey} />

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (no role means a map) -->
<div
  role="application"
  aria-label="Word map"
  aria-describedby="map-keys"
  aria-activedescendant={cursor && idOf(cursor.label)}
  tabindex="0"
  onfocus={() => element.matches(":focus-visible") && enter()}
  onblur={() => (inquiry.hovered = undefined)}
  {onkeydown}
  style:--travel={panning ? "0ms" : "500ms"}
  bind:this={element}
  bind:clientWidth={width}
  bind:clientHeight={height}
>
  <canvas aria-hidden="true" {@attach drawDots}></canvas>
  {#each width ? named : [] as { label, x, y, standing, box } (label)}
    <Word word={label} {x} {y} {standing} {box} />
  {/each}
  {#if inquiry.mapZoom}
    <span><Button icon={Scan} variant="plain" label="Fit the map" onclick={fit} /></span>
  {/if}
</div>

<style>
  div {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: clip;
    outline-offset: -2px;
    cursor: grab;
    user-select: none;
  }

  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
  }

  span {
    position: absolute;
    top: 8px;
    right: 8px;
  }
</style>

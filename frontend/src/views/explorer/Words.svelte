<!-- The map itself, which pans and zooms. -->
<script lang="ts">
  import Scan from "@lucide/svelte/icons/scan";
  import { type D3ZoomEvent, select, sort, zoom, zoomIdentity } from "d3";
  import { kindOfKey } from "../../state/experiment/kinds";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { theme } from "../../state/theme.svelte";
  import Button from "../../ui/Button.svelte";
  import { prepare } from "../../ui/canvas.svelte";
  import { isTyping } from "../../ui/keys";
  import { fitted, type Point } from "./maps";
  import { placeLabels } from "./placement";
  import { labelSize, type Standing, STANDINGS } from "./standing";
  import Word from "./Word.svelte";

  const { points }: { points: Point[] } = $props();
  const workspace = useExperiment();
  const { inquiry } = workspace;
  /** Past this many, words are only dots until a zoom gives them room. */
  const MOST_NAMED = 220;
  /** Up to this many, a label is worth a long leader line. */
  const ALL_NAMED = 80;
  let element: HTMLElement;
  let width = $state(0);
  let height = $state(0);
  let view = $state.raw(zoomIdentity);
  let panning = $state(false);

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

  const zooming = zoom<HTMLElement, unknown>()
    .scaleExtent([0.5, 60])
    .clickDistance(4)
    .on("zoom end", ({ type, transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      [view, panning] = [transform, type === "zoom" && Boolean(sourceEvent)];
    });
  const fit = () => select(element).call(zooming.transform, zoomIdentity);
  $effect(() => void select(element).call(zooming).on("dblclick.zoom", null));
  $effect(() => (void inquiry.query, void fit()));

  function drawDots(canvas: HTMLCanvasElement) {
    const context = prepare(canvas, width, height);
    [context.fillStyle, context.globalAlpha] = [theme.colour("--rest"), 0.45];
    for (const { x, y } of visible.slice(MOST_NAMED)) context.fillRect(x - 1, y - 1, 2, 2);
  }

  function onkeydown(event: KeyboardEvent) {
    const word = inquiry.hovered ?? inquiry.selected;
    const kind = workspace.editable && kindOfKey(event);
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (!word || !kind || modified || isTyping(event) || sides.includes(word)) return;
    event.preventDefault();
    inquiry.quickLabel(word, kind);
  }
</script>

<svelte:window {onkeydown} />

<div
  role="group"
  aria-label="Word map"
  style:--travel={panning ? "0ms" : "500ms"}
  bind:this={element}
  bind:clientWidth={width}
  bind:clientHeight={height}
>
  <canvas aria-hidden="true" {@attach drawDots}></canvas>
  {#each width ? named : [] as { label, x, y, standing, box } (label)}
    <Word word={label} {x} {y} {standing} {box} {panning} />
  {/each}
  {#if view.toString() !== zoomIdentity.toString()}
    <span><Button icon={Scan} variant="plain" label="Fit the map" onclick={fit} /></span>
  {/if}
</div>

<style>
  div {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: clip;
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

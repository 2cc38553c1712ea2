<!-- A vertical brush around x = 0, in pixels. -->
<script lang="ts">
  import { brushY, type D3BrushEvent, select } from "d3";
  import type { Extent } from "../../state/experiment/scale";

  interface Props {
    height: number;
    selection: Extent | undefined;
    onbrush: (selection: Extent | undefined) => void;
  }

  const { height, selection, onbrush }: Props = $props();
  const HALF_WIDTH = 9;
  const LEAST_HEIGHT = 12;
  let element: SVGGElement;
  let dragging = $state(false);

  const brush = brushY()
    .handleSize(6)
    .on("start brush end", ({ type, sourceEvent, selection }: D3BrushEvent<unknown>) => {
      if (!sourceEvent) return;
      dragging = type !== "end";
      if (type !== "start") onbrush((selection as Extent | null) ?? undefined);
    });

  $effect(() => {
    if (dragging) return;
    brush.extent([
      [-HALF_WIDTH, 0],
      [HALF_WIDTH, height],
    ]);
    // A brush on a single value has no height of its own.
    const [top, bottom] = selection ?? [0, 0];
    const margin = Math.max(0, LEAST_HEIGHT - (bottom - top)) / 2;
    select(element)
      .call(brush)
      .call(brush.move, selection ? [top - margin, bottom + margin] : null);
  });
</script>

<g bind:this={element} />

<style>
  g :global(.overlay:hover) {
    fill: color-mix(in srgb, var(--accent) 12%, transparent);
  }

  g :global(.selection) {
    fill: var(--accent);
    fill-opacity: 0.18;
    stroke: var(--accent);
  }

  g :global(.handle) {
    rx: 3px;
    fill: var(--accent);
    stroke: var(--panel);
    stroke-width: 1.5;
  }
</style>

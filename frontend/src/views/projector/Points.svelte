<!-- The WebGL canvas, kept in step with its props. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { prefersReducedMotion } from "svelte/motion";
  import type { Positions } from "./geometry";
  import { type Frame, PointRenderer } from "./renderer";

  interface Props {
    positions: Positions;
    colours: Uint8Array;
    marks: Uint8Array;
    frame: Frame;
    onerror: (error: Error) => void;
  }

  const { positions, colours, marks, frame, onerror }: Props = $props();
  const GLIDE_MS = 500;
  let restorations = $state(0);

  function draw(canvas: HTMLCanvasElement) {
    void restorations;
    let renderer: PointRenderer;
    try {
      renderer = new PointRenderer(canvas);
    } catch (error) {
      return onerror(error as Error);
    }
    let size = "";
    $effect(() => {
      // Points jump when the window is resized, and glide when the layout changes.
      const now = untrack(() => `${frame.width}×${frame.height}`);
      renderer.moveTo(positions, now === size && !prefersReducedMotion.current ? GLIDE_MS : 0);
      size = now;
    });
    $effect(() => renderer.setColours(colours));
    $effect(() => renderer.setMarks(marks));
    $effect(() => renderer.setFrame(frame));
    return () => renderer.dispose();
  }

  function surviveContextLoss(canvas: HTMLCanvasElement) {
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => (restorations += 1));
  }
</script>

<canvas {@attach draw} {@attach surviveContextLoss}></canvas>

<style>
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
  }
</style>

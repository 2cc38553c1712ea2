<script lang="ts">
  import type { Snippet } from "svelte";

  /** `x` and `y` are the point that it speaks of, in the window's coordinates. */
  const { x, y, children }: { x: number; y: number; children: Snippet } = $props();
  const GAP = 14;
  let width = $state(0);
  let height = $state(0);
</script>

<div
  role="tooltip"
  bind:offsetWidth={width}
  bind:offsetHeight={height}
  style:left="{x + GAP + width < innerWidth ? x + GAP : x - GAP - width}px"
  style:top="{Math.max(4, Math.min(y + GAP, innerHeight - height - 4))}px"
>
  {@render children()}
</div>

<style>
  div {
    position: fixed;
    z-index: 10;
    width: max-content;
    max-width: 320px;
    padding: 8px 10px;
    border-radius: 6px;
    background: var(--raised);
    box-shadow: var(--shadow);
    font-size: 12px;
    pointer-events: none;
  }
</style>

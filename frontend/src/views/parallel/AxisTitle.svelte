<!-- The handle by which an axis is moved and flipped, with the pointer or the arrow keys. -->
<script lang="ts">
  import { type D3DragEvent, drag, select } from "d3";
  import type { Snippet } from "svelte";

  interface Props {
    x: number;
    width: number;
    hint: string;
    /** Called with where it has been dragged to, and with nothing on release. */
    ondrag: (x?: number) => void;
    onstep: (by: number) => void;
    onflip?: () => void;
    children: Snippet;
  }

  const { x, width, hint, ondrag, onstep, onflip, children }: Props = $props();

  function draggable(button: HTMLButtonElement) {
    const dragging = drag<HTMLButtonElement, unknown>()
      .subject(() => ({ x, y: 0 }))
      .on("drag", (event: D3DragEvent<HTMLButtonElement, unknown, unknown>) => ondrag(event.x))
      .on("end", () => ondrag());
    select(button).call(dragging);
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      onstep(event.key === "ArrowLeft" ? -1 : 1);
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") onflip?.();
    else return;
    event.preventDefault();
  }
</script>

<button
  title={hint}
  style:left="{x}px"
  style:max-width="{width}px"
  ondblclick={onflip}
  {onkeydown}
  {@attach draggable}
>
  {@render children()}
</button>

<style>
  button {
    position: absolute;
    bottom: calc(100% + 4px);
    width: max-content;
    max-height: 30px;
    overflow: hidden;
    padding: 1px 0;
    border-radius: 4px;
    font-size: clamp(11px, 0.8vw, 13px);
    font-weight: 500;
    line-height: 14px;
    text-align: center;
    text-overflow: ellipsis;
    translate: -50%;
    cursor: grab;
  }

  button:hover {
    background: var(--well);
  }
</style>

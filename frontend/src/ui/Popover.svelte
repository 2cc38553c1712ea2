<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    /** Renders the button that opens it, given the attribute that links the two. */
    trigger: Snippet<[{ popovertarget: string }]>;
    children: Snippet<[close: () => void]>;
    width?: number;
  }

  const { trigger, children, width = 260 }: Props = $props();
  const id = $props.id();
  const [MARGIN, LEAST_ROOM] = [8, 160];
  let popover: HTMLElement;

  function place() {
    const button = document.querySelector(`[popovertarget="${id}"]`)!.getBoundingClientRect();
    const below = innerHeight - button.bottom;
    const upward = below < LEAST_ROOM && button.top > below;
    popover.style.top = upward ? "" : `${button.bottom + 4}px`;
    popover.style.bottom = upward ? `${innerHeight - button.top + 4}px` : "";
    popover.style.left = `${Math.max(MARGIN, button.right - width)}px`;
    popover.style.maxHeight = `${(upward ? button.top : below) - 2 * MARGIN}px`;
  }
</script>

{@render trigger({ popovertarget: id })}
<div {id} popover="auto" style:width="{width}px" bind:this={popover} onbeforetoggle={place}>
  <div class="stack">{@render children(() => popover.hidePopover())}</div>
</div>

<style>
  [popover] {
    inset: auto;
    margin: 0;
    padding: 12px;
    border: 0;
    border-radius: 8px;
    background: var(--raised);
    box-shadow: var(--shadow);
    color: var(--text);
  }
</style>

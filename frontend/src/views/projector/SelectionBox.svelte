<!-- The keyboard's lasso. It shows only while it has the focus. -->
<script lang="ts">
  import { counted } from "../../ui/format";
  import { stepOf } from "../../ui/keys";
  import type { Point } from "./geometry";

  interface Props {
    width: number;
    height: number;
    tone: string;
    /** Corners are in the picture's pixels. */
    rowsWithin: (corners: Point[]) => number;
    onselect: (corners: Point[], add: boolean) => void;
  }

  const { width, height, tone, rowsWithin, onselect }: Props = $props();
  const id = $props.id();
  const STEP = 1 / 40;

  let box: HTMLElement;
  let focused = $state(false);
  /** Its middle, and half its size, as shares of the picture's. */
  let [middle, reach] = $state.raw([
    [0.5, 0.5],
    [4 * STEP, 4 * STEP],
  ]);

  const [[left, right], [top, bottom]] = $derived(
    [width, height].map((size, axis) =>
      [-1, 1].map((side) => size * (middle[axis] + side * reach[axis])),
    ),
  );
  const corners: Point[] = $derived([
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ]);

  export const focus = () => box.focus({ preventScroll: true });

  const clamped = (value: number, low: number, high: number) =>
    Math.max(low, Math.min(high, value));

  function onkeydown(event: KeyboardEvent) {
    if (event.key === "Enter") onselect(corners, event.shiftKey);
    const arrow = stepOf(event);
    if (!arrow) return;
    event.preventDefault();
    event.stopPropagation();
    const [across, down] = arrow.map((way) => way * STEP);
    const [move, growth] = event.shiftKey
      ? [
          [0, 0],
          [across, -down],
        ]
      : [
          [across, down],
          [0, 0],
        ];
    reach = reach.map((half, axis) => clamped(half + growth[axis], STEP, 0.5));
    middle = middle.map((at, axis) => clamped(at + move[axis], reach[axis], 1 - reach[axis]));
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (no role means a movable box) -->
<div
  role="application"
  aria-label="Selection box"
  aria-describedby={id}
  tabindex="0"
  class="screen-only"
  style:inset="{top}px {width - right}px {height - bottom}px {left}px"
  style:color={tone}
  bind:this={box}
  onfocus={() => (focused = true)}
  onblur={() => (focused = false)}
  {onkeydown}
></div>
{#if focused}
  <p {id} class="remark small screen-only">
    <b role="status">{counted(rowsWithin(corners), "row")}</b>
    · Arrows move · Shift+arrows resize · Enter selects · Shift+Enter adds
  </p>
{/if}

<style>
  div {
    position: absolute;
    pointer-events: none;
  }

  div:focus {
    z-index: 1;
    outline: 2px dashed;
    box-shadow: 0 0 0 3px var(--panel);
  }

  b {
    color: var(--text);
    font-weight: 600;
  }
</style>

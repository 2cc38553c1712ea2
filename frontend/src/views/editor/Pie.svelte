<script lang="ts">
  import { arc } from "d3";
  import type { Pies } from "../../api/types";
  import { HUB_RADIUS, shade } from "./layout";

  interface Props {
    radius: number;
    colour: string;
    slices: Pies["slices"][string];
    index: number | null;
    share: string;
    /** The slice that is being read. */
    pointed: number | undefined;
    onpoint: (slice: number | null, event: PointerEvent) => void;
  }

  const { radius, colour, slices, index, share, pointed, onpoint }: Props = $props();

  const step = $derived((2 * Math.PI) / slices.length);
  const wedge = (slice: number) =>
    arc()({
      innerRadius: HUB_RADIUS,
      outerRadius: radius - 1,
      startAngle: slice * step,
      endAngle: (slice + 1) * step,
    });
</script>

<svg viewBox="{-radius} {-radius} {2 * radius} {2 * radius}" aria-hidden="true">
  <circle r={radius - 1} fill={shade(colour, 0)} />
  <g stroke-width={slices.length > 16 ? 0.3 : 0.7}>
    {#each slices as { z }, slice (slice)}
      <path
        role="presentation"
        d={wedge(slice)}
        fill={shade(colour, z)}
        onpointermove={(event) => onpoint(slice, event)}
        onpointerleave={(event) => onpoint(null, event)}
      />
    {/each}
  </g>
  <circle r={radius - 1} fill="none" stroke={colour} stroke-width="2" />
  <circle r={HUB_RADIUS} fill="var(--panel)" />
  {#if pointed !== undefined}<path class="pointed" d={wedge(pointed)} />{/if}
  {#if index}<text y="-1" font-size="11" font-weight="600">{index}</text>{/if}
  <text y={index ? 8.5 : 3} font-size={index ? 8.5 : 9}>{share}</text>
</svg>

<style>
  svg {
    display: block;
  }

  g {
    stroke: var(--panel);
  }

  .pointed {
    fill: none;
    stroke: var(--text);
    stroke-width: 1.5;
    pointer-events: none;
  }

  text {
    fill: var(--text);
    text-anchor: middle;
  }
</style>

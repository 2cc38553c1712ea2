<!-- Both groups over one column. Heights are shares, so groups of any size can be compared. -->
<script lang="ts">
  import { scaleLinear, sum } from "d3";
  import { api, ok } from "../../api/client";
  import { patiently } from "../../api/patience";
  import { tracking } from "../../state/task.svelte";
  import FigureMenu from "../../ui/figure/FigureMenu.svelte";
  import { compact, count, percent } from "../../ui/format";

  interface Props {
    explanationId: string;
    column: string;
    other: string;
  }

  const { explanationId, column, other }: Props = $props();
  const [LEFT, TOP, BASE, HEIGHT, CAPTION, CHARACTER] = [32, 8, 104, 124, 28, 6.2];
  let width = $state(0);

  const distribution = tracking(({ signal }) => {
    const params = { path: { job_id: explanationId }, query: { column } };
    const read = () => ok(api.GET("/api/v1/explanations/{job_id}/distribution", { params }));
    return patiently(read, signal);
  });
  const { labels, edges, a, b } = $derived(
    distribution.value ?? { labels: [], edges: null, a: [], b: [] },
  );
  const [sharesA, sharesB] = $derived(
    [a, b].map((own) => own.map((rows) => rows / (sum(own) || 1))),
  );
  const y = $derived(scaleLinear([0, Math.max(0.01, ...sharesA, ...sharesB)], [BASE, TOP]).nice(3));
  const step = $derived(Math.max(0, width - LEFT) / labels.length);

  const ticks = $derived.by(() => {
    const all = edges
      ? edges.map((edge, index) => ({ at: index + 1, text: compact(edge) }))
      : labels.map((text, index) => ({ at: index + 0.5, text }));
    const room = Math.min(Math.max(0, ...all.map(({ text }) => text.length)), 9) * CHARACTER + 8;
    const every = Math.ceil(room / step);
    const fits = Math.floor((every * step - 4) / CHARACTER);
    return all
      .filter((_, index) => index % every === 0)
      .map(({ at, text }) => ({
        at,
        text: text.length > fits ? `${text.slice(0, fits - 1)}…` : text,
      }));
  });
</script>

<figure
  data-chart="Distribution of {column}"
  bind:clientWidth={width}
  style:height="{CAPTION + HEIGHT}px"
>
  <figcaption class="row muted small">
    <span class="grow clip">{column}</span>
    <span class="swatch" style:background="var(--group-a)"></span>A
    <span class="swatch" style:background="var(--other)"></span>{other}
    <FigureMenu />
  </figcaption>
  {#if distribution.error}
    <p role="alert" class="muted small">{distribution.error.message}</p>
  {:else if distribution.value && width}
    <svg
      {width}
      height={HEIGHT}
      role="img"
      aria-label="Distribution of {column} in A and in {other}"
    >
      {#each y.ticks(3) as share (share)}
        <line x1={LEFT} x2={width} y1={y(share)} y2={y(share)} />
        <text x={LEFT - 4} y={y(share) + 3} text-anchor="end">{percent(share)}</text>
      {/each}
      {#each labels as label, bar (bar)}
        {const half = $derived(Math.min(28, step * 0.42))}
        <g transform="translate({LEFT + (bar + 0.5) * step})">
          <title>{label}: {count(a[bar])} in A, {count(b[bar])} in {other}</title>
          <rect x={-step / 2} width={step} height={BASE} class="target" />
          <rect
            x={-half}
            y={y(sharesA[bar])}
            width={half}
            height={BASE - y(sharesA[bar])}
            class="a"
          />
          <rect y={y(sharesB[bar])} width={half} height={BASE - y(sharesB[bar])} class="b" />
        </g>
      {/each}
      {#each ticks as { at, text } (at)}
        <text x={LEFT + at * step} y={BASE + 14} text-anchor="middle">{text}</text>
      {/each}
    </svg>
  {/if}
</figure>

<style>
  figure {
    margin: 0 12px 6px;
  }

  figcaption {
    gap: 4px;
  }

  svg {
    overflow: visible;
  }

  line {
    stroke: var(--rule);
  }

  text {
    fill: var(--muted);
    font-size: 10px;
  }

  .target {
    fill: var(--rest);
    fill-opacity: 0;
  }

  g:hover .target {
    fill-opacity: 0.15;
  }

  .a {
    fill: var(--group-a);
  }

  .b {
    fill: var(--other);
  }
</style>

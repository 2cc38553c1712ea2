<!-- A picture's clusters, each with a name that selects it. -->
<script lang="ts">
  import type { ZoomTransform } from "d3";
  import type { Cluster } from "../../api/types";
  import { nodeOf } from "../../state/picture";
  import type { Clusters } from "../../state/questions.svelte";
  import { A, B } from "../../state/selection";
  import { useStudy } from "../../state/study.svelte";
  import ClassName from "../../ui/ClassName.svelte";
  import { counted } from "../../ui/format";
  import { classColour } from "../../ui/palette";
  import type { Point } from "./geometry";
  import { type Box, boxesOf, placeNames } from "./labels";

  interface Props {
    found: Clusters;
    toPixels: (place: Point) => Point;
    zoom: ZoomTransform;
    width: number;
    height: number;
  }

  const { found, toPixels, zoom, width, height }: Props = $props();
  const workspace = useStudy();
  const { clusters, members, picture, scattered = [] } = $derived(found);
  const TOOLBAR = { x: 0, y: 0, width: 196, height: 36 };
  const [EDGE, FOOT] = [4, 30];

  /** Each label's size, once the browser has laid it out. */
  const [widths, heights]: number[][] = $state([[], []]);
  const boxes = $derived(
    boxesOf(clusters.length, members, (index) => toPixels([picture.x[index], picture.y[index]])),
  );
  const placed = $derived.by(() => {
    const wishes = boxes.map((box, id) => {
      const [x, y] = zoom.apply([box.x, box.y]);
      const cluster = { x, y, width: box.width * zoom.k, height: box.height * zoom.k };
      return { cluster, width: widths[id] ?? 0, height: heights[id] ?? 0 };
    });
    const bottom = height - (scattered.length ? FOOT : EDGE);
    const room = { x: EDGE, y: EDGE, width: width - 2 * EDGE, height: bottom - EDGE };
    return placeNames(wishes, room, [TOOLBAR]);
  });

  /** The group that holds the whole of each cluster, if one does. */
  const groups = $derived.by(() => {
    const [{ selection }, { rows }, ids] = [workspace, picture, members];
    // A bit for each group that a cluster has a row in. The first place is for those in no cluster.
    const met = new Uint8Array(clusters.length + 1);
    for (let at = 0; at < ids.length; at++) met[ids[at] + 1] |= 1 << selection[rows[at]];
    return clusters.map(({ id }) => [A, B].find((group) => met[id + 1] === 1 << group));
  });

  const rowsOf = (id: number) => picture.rows.filter((_, index) => members[index] === id);

  function compare([first, second]: number[]) {
    workspace.select(rowsOf(first), { group: A });
    workspace.select(rowsOf(second), { group: B });
  }

  function describe({ name, rows, supported, twins }: Cluster): string {
    const others = twins.map((id) => `“${clusters[id].name}”`).join(", ");
    const verdict = supported
      ? "The features support it."
      : `Only the CLR parts it from ${others}.`;
    return `${name}: ${counted(rows, "row")}. ${verdict}`;
  }

  /** From the nearest point of a label to the middle of its cluster. */
  function leader(label: Box, cluster: Cluster): string {
    const [x, y] = zoom.apply(toPixels([cluster.x, cluster.y]));
    const across = Math.max(label.x, Math.min(label.x + label.width, x));
    return `M${x},${y}L${across},${Math.max(label.y, Math.min(label.y + label.height, y))}`;
  }
</script>

<div
  class={["names", { aside: workspace.questions.trueNeighbours.value }]}
  role="group"
  aria-label="Clusters"
>
  <svg {width} {height} aria-hidden="true">
    {#each clusters as cluster (cluster.id)}
      {const box = $derived(placed[cluster.id])}
      {#if box}<path d={leader(box, cluster)} class={{ made: !cluster.supported }} />{/if}
    {/each}
  </svg>
  {#each clusters as cluster (cluster.id)}
    {const { id, who, why, name, supported } = $derived(cluster)}
    {const group = $derived(groups[id])}
    <button
      class={["name small", { made: !supported, a: group === A, b: group === B }]}
      title={describe(cluster)}
      aria-label={describe(cluster)}
      aria-pressed={group !== undefined}
      style:left="{placed[id]?.x ?? 0}px"
      style:top="{placed[id]?.y ?? 0}px"
      style:visibility={placed[id] ? undefined : "hidden"}
      bind:offsetWidth={widths[id]}
      bind:offsetHeight={heights[id]}
      onclick={({ shiftKey: add }) => workspace.select(rowsOf(id), { add })}
    >
      <b>{who || name}</b>
      {#if !supported}
        <i>only by the CLR</i>
      {:else if who && why}
        <span class="muted clip">{why}</span>
      {/if}
    </button>
  {/each}
</div>

{#if scattered.length}
  <ul class="row small" aria-label="Scattered classes">
    {#each scattered as { node, clusters: pieces, text } (node)}
      {const { name, colour } = $derived(nodeOf(picture.study, node)!)}
      <li>
        <button class="row" title="{text} Compare the two largest." onclick={() => compare(pieces)}>
          <span class="swatch" style:background={classColour(colour)}></span>
          <ClassName {name} />
          <i>falls into {pieces.length} clusters</i>
        </button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  .names,
  svg,
  ul {
    position: absolute;
    pointer-events: none;
  }

  /* Names appear once the points have glided into place. */
  .names {
    inset: 0;
    animation: appear 200ms 150ms backwards;
    transition: opacity 150ms;
  }

  /* They make way for the lines to a point's neighbours. */
  .aside:not(:has(:focus-visible)) {
    opacity: 0;
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }

  @media (prefers-reduced-motion: reduce) {
    .names {
      animation: none;
    }
  }

  path {
    stroke: var(--muted);
    stroke-opacity: 0.5;
  }

  path.made {
    stroke-dasharray: 3 2;
  }

  button {
    padding: 2px 6px;
    border: 1px solid var(--border);
    border-radius: 5px;
    background: color-mix(in srgb, var(--panel) 90%, transparent);
    pointer-events: auto;
  }

  button:hover {
    background: var(--well);
  }

  .name {
    position: absolute;
    display: grid;
    width: max-content;
    max-width: 190px;
    line-height: 13px;
  }

  .name.made {
    border: 1px dashed var(--warn);
  }

  .name.a {
    border-color: var(--group-a);
    box-shadow: 0 0 0 1px var(--group-a);
  }

  .name.b {
    border-color: var(--group-b);
    box-shadow: 0 0 0 1px var(--group-b);
  }

  b {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
    font-weight: 600;
  }

  i {
    color: var(--warn);
    font-style: normal;
    white-space: nowrap;
  }

  ul {
    inset: auto 8px 4px;
    justify-content: safe center;
    gap: 4px;
    overflow: auto hidden;
  }

  li .row {
    gap: 4px;
    max-width: 320px;
  }
</style>

<script lang="ts">
  import { linkHorizontal } from "d3";
  import { api, at, ok } from "../../api/client";
  import { patiently } from "../../api/patience";
  import type { TreeNode } from "../../api/types";
  import { useStudy } from "../../state/study.svelte";
  import { tracking } from "../../state/task.svelte";
  import ClassName from "../../ui/ClassName.svelte";
  import { count, counted, percent } from "../../ui/format";
  import { stepOf } from "../../ui/keys";
  import { classColour, gradient, GREY } from "../../ui/palette";
  import Tooltip from "../../ui/Tooltip.svelte";
  import type { DrawingProps } from "./drawing";
  import { layOut, type Placed, shade } from "./layout";
  import Pie from "./Pie.svelte";
  import VerdictMark from "./VerdictMark.svelte";

  const { action, onpick, children }: DrawingProps = $props();
  const deleting = $derived(action === "Delete");
  const workspace = useStudy();
  const LABEL_ROOM = 96;

  const pies = tracking(({ signal }) => {
    const { own, study } = workspace.document;
    if (own) return Promise.resolve(own.pies);
    const read = () => ok(api.GET("/api/v1/studies/{study_id}/pies", at({ study_id: study.id })));
    return patiently(read, signal);
  });
  const { nodes, features } = $derived(workspace.study);
  const classes = $derived(nodes.filter(({ index }) => index));

  let room = $state(0);
  const reach = (placed: Placed[]) => Math.max(...placed.map(({ x, radius }) => x + radius));
  // The largest pies that leave room for the names.
  const { placed, height } = $derived(
    [56, 48, 42, 36, 31]
      .map((largest) => layOut(nodes, largest))
      .find((tried) => reach(tried.placed) + LABEL_ROOM + 24 <= room) ?? layOut(nodes, 26),
  );
  const width = $derived(Math.max(room, reach(placed) + LABEL_ROOM));
  let pointed = $state.raw<{ node: TreeNode; slice: number; x: number; y: number }>();

  const link = (from: Placed, to: Placed) =>
    linkHorizontal()({ source: [from.x + from.radius, from.y], target: [to.x - to.radius, to.y] });
  /** A class's own name, or else the short form of the one made from its conditions. */
  const caption = (node: TreeNode) =>
    node.name.endsWith(node.condition) ? node.condition : node.name;

  /** The left and right arrows go round a pie's slices. */
  function turn(node: TreeNode, event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const [way] = stepOf(event) ?? [0];
    const slices = pies.value?.slices[node.id]?.length;
    if (!way || !slices) return;
    event.preventDefault();
    const from = pointed?.node === node ? pointed.slice : Math.min(0, -way);
    const { right: x, top: y } = event.currentTarget.getBoundingClientRect();
    pointed = { node, slice: (from + way + slices) % slices, x, y };
  }
</script>

<div class="scroll" bind:clientWidth={room}>
  <div class={["tree", { deleting }]} style:width="{width}px" style:height="{height}px">
    <svg {width} {height} aria-hidden="true">
      {#each placed as self (self.node.id)}
        {#if self.parent}<path d={link(self.parent, self)} />{/if}
      {/each}
    </svg>
    {#each placed as { node, x, y, radius } (node.id)}
      <div
        class="node"
        style:left="{x - radius}px"
        style:top="{y - radius}px"
        style:--size="{2 * radius}px"
      >
        <button
          aria-label="{action} {node.name}"
          disabled={deleting && node.parent === null}
          onclick={(event) => ((pointed = undefined), onpick(node, event))}
          onkeydown={(event) => turn(node, event)}
          onblur={() => (pointed = undefined)}
        >
          <Pie
            {radius}
            colour={node.index ? classColour(node.colour) : GREY}
            slices={pies.value?.slices[node.id] ?? []}
            index={node.index}
            pointed={pointed?.node === node ? pointed.slice : undefined}
            share={percent(node.rows / nodes[0].rows)}
            onpoint={(slice, { clientX: x, clientY: y }) =>
              (pointed = slice === null ? undefined : { node, slice, x, y })}
          />
        </button>
        <span class="verdict"><VerdictMark nodeId={node.id} /></span>
        {#if node.index}
          <p
            class="beside"
            style:width="{Math.max(room - x - radius, LABEL_ROOM) - 12}px"
            title={node.name}
          >
            <span>{caption(node)}</span>
            <span class="muted small">{counted(node.rows, "row")}</span>
          </p>
        {:else}
          <p class="below muted small clip" title={node.name}>{caption(node)}</p>
        {/if}
      </div>
    {/each}
  </div>
  {#if nodes.length === 1 && action === "Split"}
    <p class="hint muted screen-only">
      Click the pie to group the rows by something that you know about them, such as a region or an
      income band.
    </p>
  {/if}
  {@render children()}
</div>

<footer class="stack small">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long list has to scroll from the keyboard) -->
  <ol aria-label="Legend" tabindex="0">
    {#each classes as { id, index, colour, name } (id)}
      <li class="row">
        <span class="swatch" style:background={classColour(colour)}></span>
        <span class="muted number">{index}</span><ClassName {name} />
      </li>
    {/each}
  </ol>
  <p class="row muted">
    {#if pies.value && pies.value.features.length < features.length}
      <span class="grow" title="Those on which the classes differ most">
        Slices: {pies.value.features.length} of {count(features.length)} features
      </span>
    {:else}
      <span class="grow">A slice per feature</span>
    {/if}
    low <span class="ramp" style:background={gradient((at) => shade(GREY, 3 * at - 1.5))}></span> high
    mean
  </p>
  {#if nodes.some(({ left_out }) => left_out)}
    {const left = $derived(nodes.reduce((sum, { left_out }) => sum + left_out, 0))}
    <p class="muted">{counted(left, "row")} left out: missing, greyed out or deleted.</p>
  {/if}
</footer>

<div aria-live="polite">
  {#if pointed && pies.value?.slices[pointed.node.id]}
    {const { mean, z } = $derived(pies.value.slices[pointed.node.id][pointed.slice])}
    <Tooltip x={pointed.x} y={pointed.y}>
      <p class="muted">{pointed.node.name}</p>
      <p><b>{pies.value.features[pointed.slice]}</b>: mean {mean}</p>
      {#if Math.abs(z) >= 0.05}
        <p class="muted">
          {Math.abs(z).toFixed(1)} SD {z < 0 ? "below" : "above"} the table's mean
        </p>
      {/if}
    </Tooltip>
  {/if}
</div>

<style>
  .tree {
    position: relative;
  }

  path {
    fill: none;
    stroke: var(--border);
    stroke-width: 1.25;
  }

  .node,
  .node > :not(button) {
    position: absolute;
  }

  button {
    display: block;
    width: var(--size);
    border-radius: 50%;
    transition: box-shadow 150ms;
  }

  button:enabled:hover {
    box-shadow: 0 0 0 4px color-mix(in srgb, var(--accent) 35%, transparent);
  }

  .deleting button:enabled:hover {
    box-shadow: 0 0 0 4px var(--bad);
  }

  .verdict {
    top: calc(14% - 9px);
    right: calc(14% - 9px);
  }

  .beside {
    top: 50%;
    left: calc(100% + 8px);
    display: grid;
    font-size: 12px;
    line-height: 1.25;
    translate: 0 -50%;
  }

  .beside > :first-child {
    max-height: 2.5em;
    overflow: hidden;
    overflow-wrap: anywhere;
  }

  .below {
    top: calc(100% + 1px);
    left: 50%;
    max-width: calc(var(--size) + 40px);
    border-radius: 3px;
    background: var(--panel);
    translate: -50%;
  }

  .hint {
    padding: 4px 16px;
  }

  footer {
    flex: none;
    gap: 6px;
    padding: 8px 12px;
    border-top: 1px solid var(--rule);
  }

  ol {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 12px;
    max-height: 16vh;
    overflow: auto;
  }

  li,
  footer p {
    gap: 4px;
  }

  .ramp {
    width: 48px;
    height: 8px;
    border: 1px solid var(--border);
    border-radius: 2px;
  }
</style>

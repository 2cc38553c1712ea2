<script lang="ts">
  import Split from "@lucide/svelte/icons/split";
  import Trash from "@lucide/svelte/icons/trash";
  import type { TreeNode } from "../../api/types";
  import { useStudy } from "../../state/study.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import { count, counted, percent } from "../../ui/format";
  import InlineName from "../../ui/InlineName.svelte";
  import { classColour, GREY } from "../../ui/palette";
  import type { DrawingProps } from "./drawing";
  import VerdictMark from "./VerdictMark.svelte";

  const { action, onpick, children }: DrawingProps = $props();
  const deleting = $derived(action === "Delete");
  const workspace = useStudy();
  const nodes = $derived(workspace.study.nodes);
</script>

{#snippet branch(node: TreeNode)}
  {const named = $derived(!node.name.endsWith(node.condition))}
  <li>
    <div class="row">
      <button
        class="index small"
        style:--colour={node.index ? classColour(node.colour) : GREY}
        aria-label="Select {node.name}"
        title="Select these rows"
        onclick={(event) =>
          action === "Select"
            ? onpick(node, event)
            : workspace.selectNode(node.id, { add: event.shiftKey })}
      >
        {node.index}
      </button>
      <span class="grow">
        <InlineName
          value={named ? node.name : node.condition}
          label="Name of {node.name}"
          readonly={Boolean(workspace.document.locked)}
          onrename={(name) => attempt(workspace.document.rename(node.id, name))}
        />
      </span>
      <VerdictMark nodeId={node.id} />
      <span class="muted number small" title={percent(node.rows / nodes[0].rows)}>
        {count(node.rows)}
      </span>
      {#if action !== "Select"}<Button
          icon={deleting ? Trash : Split}
          label="{action} {node.name}"
          disabled={deleting && node.parent === null}
          onclick={(event) => onpick(node, event)}
        />{/if}
    </div>
    {#if named && node.parent !== null}<p class="muted small clip">{node.condition}</p>{/if}
    {#if !node.index}
      <ul>
        {#each nodes.filter(({ parent }) => parent === node.id) as child (child.id)}
          {@render branch(child)}
        {/each}
        {#if node.left_out}<li class="muted small">
            {counted(node.left_out, "row")} left out
          </li>{/if}
      </ul>
    {/if}
  </li>
{/snippet}

<div class="scroll">
  <ul aria-label="Outline">{@render branch(nodes[0])}</ul>
  {@render children()}
</div>

<style>
  .scroll > ul {
    padding: 8px 8px 8px 12px;
  }

  li ul {
    margin-left: 10px;
    padding-left: 10px;
    border-left: 1px solid var(--border);
  }

  .row {
    gap: 4px;
    height: 30px;
  }

  .index {
    flex: none;
    width: 22px;
    height: 22px;
    border: 2px solid var(--colour);
    border-radius: 50%;
    background: color-mix(in srgb, var(--colour) 25%, transparent);
    text-align: center;
  }

  p {
    margin: -4px 0 2px 31px;
  }

  li.small {
    padding: 4px 0;
  }
</style>

<script lang="ts">
  import ListTree from "@lucide/svelte/icons/list-tree";
  import Network from "@lucide/svelte/icons/network";
  import Redo from "@lucide/svelte/icons/redo-2";
  import Trash from "@lucide/svelte/icons/trash";
  import Undo from "@lucide/svelte/icons/undo-2";
  import * as v from "valibot";
  import type { TreeNode } from "../../api/types";
  import { kept } from "../../state/address/address.svelte";
  import { useStudy } from "../../state/study.svelte";
  import { attempt, complain } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import { isFreeEscape, isTyping } from "../../ui/keys";
  import Panel from "../../ui/Panel.svelte";
  import Segmented from "../../ui/Segmented.svelte";
  import Outline from "./Outline.svelte";
  import PieTree from "./PieTree.svelte";
  import SplitDialog from "./SplitDialog.svelte";
  import Suggestions from "./Suggestions.svelte";

  const workspace = useStudy();
  const { document: edits } = workspace;
  const view = kept("editor", v.picklist(["tree", "outline"]), "tree");
  let deleting = $derived((void edits.readonly, false));
  let open = $state.raw<TreeNode>();
  /** The node that a viewer picked last. */
  let asked = $derived((void edits.study, undefined as TreeNode | undefined));

  const { nodes } = $derived(edits.study);
  const action = $derived(edits.readonly ? "Select" : deleting ? "Delete" : "Split");
  // Suggestions are about the study's own tree, and the first picture has the cores first.
  const advised = $derived(
    !edits.own && workspace.picture.value && (nodes.length === 1 ? nodes[0] : asked),
  );

  function pick(node: TreeNode, { shiftKey: add }: MouseEvent) {
    if (edits.readonly) workspace.selectNode((asked = node).id, { add });
    else if (edits.locked) complain(edits.locked);
    else if (deleting) attempt(edits.delete(node.id));
    else open = node;
  }

  function onkeydown(event: KeyboardEvent) {
    if (isTyping(event)) return;
    const key = event.key.toLowerCase();
    if (isFreeEscape(event)) deleting = false;
    if (!edits.locked && (event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
      event.preventDefault();
      attempt(key === "y" || event.shiftKey ? edits.redo() : edits.undo());
    }
  }
</script>

<svelte:window {onkeydown} />

<Panel title="Knowledge Editor" chart>
  {#snippet tools()}
    <span class="grow"></span>
    {#if !edits.readonly}
      <Button
        icon={Undo}
        label="Undo"
        disabled={!edits.canUndo}
        onclick={() => attempt(edits.undo())}
      />
      <Button
        icon={Redo}
        label="Redo"
        disabled={!edits.canRedo}
        onclick={() => attempt(edits.redo())}
      />
      <Button
        icon={Trash}
        label="Delete mode"
        style="--tone: var(--bad)"
        disabled={Boolean(edits.locked)}
        pressed={deleting}
        onclick={() => (deleting = !deleting)}
      />
    {/if}
    <Segmented
      label="View"
      bind:value={view.current}
      options={[
        { value: "tree", label: "Tree", icon: Network },
        { value: "outline", label: "Outline", icon: ListTree },
      ]}
    />
  {/snippet}
  {#if deleting}
    <p role="status">Click a class to remove it, its subclasses and their rows.</p>
  {/if}
  {const Drawing = $derived(view.current === "tree" ? PieTree : Outline)}
  <Drawing {action} onpick={pick}>
    {#if advised}
      <div class="advice stack screen-only">
        {#if nodes.length > 1}<b class="clip">{advised.name}</b>{/if}
        <Suggestions
          stacked
          nodeId={advised.id}
          onapply={edits.readonly ? undefined : (cut) => attempt(edits.split(advised.id, cut))}
        />
      </div>
    {/if}
  </Drawing>
</Panel>

{#if open && !edits.readonly}<SplitDialog node={open} onclose={() => (open = undefined)} />{/if}

<style>
  .advice {
    padding: 12px 16px;
  }

  b {
    font-weight: 600;
  }

  p {
    padding: 6px 12px;
    background: color-mix(in srgb, var(--bad) 10%, transparent);
    color: var(--bad);
    font-size: 12px;
  }
</style>

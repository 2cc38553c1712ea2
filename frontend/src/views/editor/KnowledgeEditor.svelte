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

  const { document: edits } = useStudy();
  const view = kept("editor", v.picklist(["tree", "outline"]), "tree");
  let deleting = $state(false);
  let openId = $state<number | null>(null);
  const open = $derived(edits.study.nodes.find(({ id }) => id === openId));

  function pick({ id }: TreeNode) {
    if (edits.locked) complain(edits.locked);
    else if (deleting) attempt(edits.delete(id));
    else openId = id;
  }

  function onkeydown(event: KeyboardEvent) {
    if (isTyping(event)) return;
    const key = event.key.toLowerCase();
    if (isFreeEscape(event)) deleting = false;
    if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
      event.preventDefault();
      attempt(key === "y" || event.shiftKey ? edits.redo() : edits.undo());
    }
  }
</script>

<svelte:window {onkeydown} />

<Panel title="Knowledge Editor" chart>
  {#snippet tools()}
    <span class="grow"></span>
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
  {#if view.current === "tree"}
    <PieTree {deleting} onpick={pick} />
  {:else}
    <Outline {deleting} onpick={pick} />
  {/if}
</Panel>

{#if open}<SplitDialog node={open} onclose={() => (openId = null)} />{/if}

<style>
  p {
    padding: 6px 12px;
    background: color-mix(in srgb, var(--bad) 10%, transparent);
    color: var(--bad);
    font-size: 12px;
  }
</style>

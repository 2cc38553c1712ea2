<script lang="ts">
  import ListTree from "@lucide/svelte/icons/list-tree";
  import Network from "@lucide/svelte/icons/network";
  import Redo from "@lucide/svelte/icons/redo-2";
  import Trash from "@lucide/svelte/icons/trash";
  import Undo from "@lucide/svelte/icons/undo-2";
  import type { TreeNode } from "../../api/types";
  import { useStudy } from "../../state/study.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import { isTyping } from "../../ui/keys";
  import Panel from "../../ui/Panel.svelte";
  import Segmented from "../../ui/Segmented.svelte";
  import Outline from "./Outline.svelte";
  import PieTree from "./PieTree.svelte";
  import SplitDialog from "./SplitDialog.svelte";

  const { document: edits } = useStudy();
  let view = $state<"tree" | "outline">("tree");
  let deleting = $state(false);
  let openId = $state<number | null>(null);
  const open = $derived(edits.study.nodes.find(({ id }) => id === openId));

  function pick({ id }: TreeNode) {
    if (deleting) attempt(edits.delete(id));
    else openId = id;
  }

  function onkeydown(event: KeyboardEvent) {
    if (isTyping(event)) return;
    const key = event.key.toLowerCase();
    if (key === "escape") deleting = false;
    if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
      event.preventDefault();
      attempt(key === "y" || event.shiftKey ? edits.redo() : edits.undo());
    }
  }
</script>

<svelte:window {onkeydown} />

<Panel title="Knowledge Editor">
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
      pressed={deleting}
      onclick={() => (deleting = !deleting)}
    />
    <Segmented
      label="View"
      bind:value={view}
      options={[
        { value: "tree", label: "Tree", icon: Network },
        { value: "outline", label: "Outline", icon: ListTree },
      ]}
    />
  {/snippet}
  {#if deleting}
    <p role="status">Click a class to remove it, its subclasses and their rows.</p>
  {/if}
  {#if view === "tree"}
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

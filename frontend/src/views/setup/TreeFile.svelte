<!-- Save the knowledge tree as a file, or apply one that was saved from another table. -->
<script lang="ts">
  import FileDown from "@lucide/svelte/icons/file-down";
  import FileUp from "@lucide/svelte/icons/file-up";
  import { api, at, ok } from "../../api/client";
  import { download } from "../../api/transfer";
  import { useStudy } from "../../state/study.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";

  const workspace = useStudy();
  const { id: study_id, name, tree } = $derived(workspace.study);
  let picker = $state<HTMLInputElement>()!;

  async function save() {
    const saved = await ok(api.GET("/api/v1/studies/{study_id}/tree", at({ study_id })));
    const url = URL.createObjectURL(new Blob([JSON.stringify(saved, null, 2), "\n"]));
    download(url, `${name}.tree.json`);
    URL.revokeObjectURL(url);
  }

  async function apply() {
    const file = picker.files![0];
    picker.value = "";
    const saved = await new Response(file).json().catch(() => undefined);
    if (!saved?.attributes) {
      throw new Error(`${file.name} is not a knowledge tree that Tacit has saved.`);
    }
    await workspace.document.applyTree(saved);
  }
</script>

<!-- What is saved is the study's tree, which a view with a tree of its own does not show. -->
<Button
  icon={FileDown}
  label="Save the tree"
  disabled={!tree.split || !!workspace.document.own}
  onclick={() => attempt(save())}
/>
{#if !workspace.document.readonly}
  <Button
    icon={FileUp}
    label="Apply a saved tree"
    disabled={!!workspace.document.locked}
    onclick={() => picker.click()}
  />
  <input type="file" accept=".json" hidden bind:this={picker} onchange={() => attempt(apply())} />
{/if}

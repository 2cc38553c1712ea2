<script lang="ts">
  import { api, ok } from "../../api/client";
  import { upload } from "../../api/transfer";
  import type { Project } from "../../api/types";
  import { Task } from "../../state/task.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import FileDrop from "../../ui/FileDrop.svelte";

  interface Props {
    oncreate: (project: Project) => void;
    onclose: () => void;
  }

  const { oncreate, onclose }: Props = $props();
  const importing = new Task<void>();
  let name = $state("");

  const create = () => attempt(ok(api.POST("/api/v1/projects", { body: { name } })).then(oncreate));

  function restore([file]: File[]) {
    const query = name.trim() && `?name=${encodeURIComponent(name)}`;
    importing.run((watch) =>
      upload<Project>(`/api/v1/archives${query}`, file, watch).then(oncreate),
    );
  }
</script>

<Dialog title="New project" onclose={() => (importing.stop(), onclose())} onsubmit={create}>
  <label class="field"><span>Name</span><input required maxlength="200" bind:value={name} /></label>
  <FileDrop
    title="Or import a project"
    hint="Drop or choose a .tacit file that was exported."
    task={importing}
    onfiles={restore}
  />
  {#snippet footer()}
    <Button type="submit" variant="primary" disabled={importing.running}>Create</Button>
  {/snippet}
</Dialog>

<script lang="ts">
  import { api } from "../../api/client";
  import type { Watch } from "../../api/jobs";
  import { stage } from "../../api/uploads";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { Task } from "../../state/task.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import FileDrop from "../../ui/FileDrop.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const workspace = useExperiment();
  const importing = new Task<void>();
  let held_out = $state(false);
  let replace = $state(false);

  async function send(files: File[], watch: Watch) {
    const [upload] = await stage(workspace.experiment.project_id, files, watch);
    const request = { ...workspace.here, body: { upload, held_out, replace } };
    await workspace.change(api.POST("/api/v1/experiments/{experiment_id}/label-imports", request));
    onclose();
  }
</script>

<Dialog title="Import labels" {onclose}>
  <label class="row">
    <input type="checkbox" bind:checked={held_out} />Hold them all out for the final evaluation
  </label>
  <label class="row">
    <input type="checkbox" bind:checked={replace} />Replace the labels of pairs that have one
  </label>
  <FileDrop
    title="Choose a file of labels"
    hint="Columns for anchor, synonym and antonym, or for anchor, word, kind and held_out."
    task={importing}
    onfiles={(files) => importing.run((watch) => send(files, watch))}
  />
</Dialog>

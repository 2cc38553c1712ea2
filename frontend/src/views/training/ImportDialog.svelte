<script lang="ts">
  import { api, at, ok } from "../../api/client";
  import { settle, type Watch } from "../../api/jobs";
  import { stage } from "../../api/uploads";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { Task } from "../../state/task.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import FileDrop from "../../ui/FileDrop.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const workspace = useExperiment();
  const importing = new Task<void>();
  $effect(() => () => importing.stop());

  async function send(files: File[], watch: Watch) {
    const uploads = await stage(workspace.experiment.project_id, files, watch);
    const request = { ...workspace.here, body: { uploads } };
    const { job_id } = await workspace.addModel(
      api.POST("/api/v1/experiments/{experiment_id}/model-imports", request),
    );
    if (job_id) await settle(await ok(api.GET("/api/v1/jobs/{job_id}", at({ job_id }))), watch);
    onclose();
  }
</script>

<Dialog title="Import a model" {onclose}>
  <p class="muted">It is scored like the others, and new models can start from its vectors.</p>
  <FileDrop
    multiple
    title="Choose a vector file"
    hint="word2vec text or binary, GloVe, fastText, or the Embedding Projector's two files together."
    task={importing}
    onfiles={(files) => importing.run((watch) => send(files, watch))}
  />
</Dialog>

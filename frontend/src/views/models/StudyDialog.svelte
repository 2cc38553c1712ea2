<!-- Copies a model's words into a table, and opens a study of their vectors. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import { api, at, ok } from "../../api/client";
  import { settle, type Watch } from "../../api/jobs";
  import { upload } from "../../api/transfer";
  import type { Schemas } from "../../api/types";
  import type { Model } from "../../state/experiment/model";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { router } from "../../state/router.svelte";
  import { Task, tracking } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import Failure from "../../ui/Failure.svelte";
  import FileDrop from "../../ui/FileDrop.svelte";
  import Spinner from "../../ui/Spinner.svelte";

  const { model, onclose }: { model: Model; onclose: () => void } = $props();
  const { project_id } = useExperiment().experiment;
  const [uploading, opening] = [new Task<void>(), new Task<void>()];
  const body = $state({ words: 5000, lexicon: null as string | null });

  const listTables = () => ok(api.GET("/api/v1/projects/{project_id}/tables", at({ project_id })));
  const tables = tracking(listTables);
  onDestroy(() => opening.stop());

  async function addLexicon(file: File, watch: Watch) {
    const name = encodeURIComponent(file.name.slice(0, 200));
    const url = `/api/v1/projects/${project_id}/tables?name=${name}`;
    const { table_id } = await settle(await upload<Schemas["IngestJob"]>(url, file, watch), watch);
    await tables.run(listTables);
    body.lexicon = table_id;
  }

  async function open(watch: Watch) {
    const copy = { ...at({ model_id: model.id }), body };
    const { reading, study } = await ok(api.POST("/api/v1/models/{model_id}/tables", copy));
    const { table_id } = await settle(reading, watch);
    const request = { ...at({ table_id }), body: study, signal: watch.signal };
    router.go(`/studies/${(await ok(api.POST("/api/v1/tables/{table_id}/studies", request))).id}`);
  }
</script>

<Dialog title="Study the words of {model.name}" {onclose} onsubmit={() => opening.run(open)}>
  <p class="muted">
    Each word becomes a row, with its vector as the features. You can group the words by frequency,
    by your labels, and by any column of a lexicon.
  </p>
  <div class="row">
    <label class="field">
      <span>Commonest words</span>
      <input type="number" required min="1" max="100000" bind:value={body.words} />
    </label>
    <label class="field grow">
      <span>Lexicon</span>
      <select bind:value={body.lexicon}>
        <option value={null}>None</option>
        {#each tables.value?.filter(({ n_rows }) => n_rows) ?? [] as { id, name } (id)}
          <option value={id}>{name}</option>
        {/each}
      </select>
    </label>
  </div>
  <FileDrop
    title="Upload a lexicon"
    hint="A table with a column of words, and columns of what you know about them."
    task={uploading}
    onfiles={([file]) => uploading.run((watch) => addLexicon(file, watch))}
  />
  <Failure error={opening.error ?? tables.error} />
  {#snippet footer()}
    {#if opening.running}<Spinner />{/if}
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" disabled={opening.running || uploading.running}>
      Open the study
    </Button>
  {/snippet}
</Dialog>

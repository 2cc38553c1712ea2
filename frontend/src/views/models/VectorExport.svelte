<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import { api, at, ok } from "../../api/client";
  import { runJob, type Watch } from "../../api/jobs";
  import { download } from "../../api/transfer";
  import type { Schemas } from "../../api/types";
  import type { Model } from "../../state/experiment/model";
  import { Task } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Failure from "../../ui/Failure.svelte";
  import Spinner from "../../ui/Spinner.svelte";

  type Format = NonNullable<Schemas["NewVectorExport"]["format"]>;

  const { model }: { model: Model } = $props();
  const FORMATS: Record<Format, string> = {
    "word2vec-binary": "word2vec, binary",
    "word2vec-text": "word2vec, text",
    glove: "GloVe",
    projector: "Embedding Projector",
  };
  const exporting = new Task<void>();
  let format = $state<Format>("word2vec-binary");

  async function save(watch: Watch) {
    const request = { ...at({ model_id: model.id }), body: { format } };
    const start = () => ok(api.POST("/api/v1/models/{model_id}/exports", request));
    download(`/api/v1/vector-exports/${(await runJob(start, watch)).id}`);
  }
</script>

<div class="row" aria-busy={exporting.running}>
  <!-- svelte-ignore a11y_autofocus (or the dialog opens on a button that starts a sweep) -->
  <select class="grow" aria-label="Format" autofocus bind:value={format}>
    {#each Object.entries(FORMATS) as [value, label] (value)}<option {value}>{label}</option>{/each}
  </select>
  {#if exporting.running}<Spinner />{/if}
  <Button icon={Download} disabled={exporting.running} onclick={() => exporting.run(save)}>
    Export vectors
  </Button>
</div>
<Failure error={exporting.error} />

<script lang="ts">
  import { api, type ApiError, at, ok } from "../api/client";
  import { settle, type Watch } from "../api/jobs";
  import type { Schemas } from "../api/types";
  import { roleIn } from "../state/session.svelte";
  import { tracking } from "../state/task.svelte";
  import { attempt } from "../state/toasts.svelte";
  import FilePage from "../ui/FilePage.svelte";
  import ColumnChoice from "../views/corpus/ColumnChoice.svelte";
  import CorpusProfile from "../views/corpus/CorpusProfile.svelte";

  const { id }: { id: string } = $props();
  const here = $derived(at({ corpus_id: id }));

  let corpus = $state.raw<Schemas["CorpusOut"]>();
  let editable = $state(false);
  const fetchCorpus = () => ok(api.GET("/api/v1/corpora/{corpus_id}", here));
  const reading = tracking((watch) => fetchCorpus().then((found) => follow(found, watch)));
  const columns = $derived((reading.error as ApiError | undefined)?.problem?.columns);

  async function follow(found: Schemas["CorpusOut"], watch: Watch) {
    editable = (await roleIn(found.project_id)) !== "viewer";
    corpus = found;
    if (found.reading) corpus = await settle(found.reading, watch).then(fetchCorpus);
  }

  async function onread(body: Schemas["CorpusOptions-Input"]) {
    const request = api.POST("/api/v1/corpora/{corpus_id}/readings", { ...here, body });
    const found = await attempt(ok(request));
    if (found) reading.run((watch) => follow(found, watch));
  }

  async function rename(name: string) {
    await ok(api.PATCH("/api/v1/corpora/{corpus_id}", { ...here, body: { name } }));
    corpus = { ...corpus!, name };
  }
</script>

<FilePage
  noun="Corpus"
  name={corpus?.name}
  {reading}
  ready={!!corpus?.profile && !reading.running && !reading.error}
  question={columns ? "Which columns hold the corpus?" : undefined}
  onrename={editable ? rename : undefined}
>
  {#snippet remedy()}
    {#if columns && editable}<ColumnChoice {columns} {onread} />{/if}
  {/snippet}
  <CorpusProfile corpus={corpus!} {editable} {onread} />
</FilePage>

<script lang="ts">
  import { api, type ApiError, at, ok } from "../api/client";
  import { settle, type Watch } from "../api/jobs";
  import type { Schemas } from "../api/types";
  import { tracking } from "../state/task.svelte";
  import { attempt } from "../state/toasts.svelte";
  import InlineName from "../ui/InlineName.svelte";
  import Notice from "../ui/Notice.svelte";
  import ProgressBar from "../ui/ProgressBar.svelte";
  import TopBar from "../ui/TopBar.svelte";
  import ColumnChoice from "../views/corpus/ColumnChoice.svelte";
  import CorpusProfile from "../views/corpus/CorpusProfile.svelte";

  type Options = Schemas["CorpusOptions"];

  const { id }: { id: string } = $props();
  const here = $derived(at({ corpus_id: id }));

  const fetchCorpus = () => ok(api.GET("/api/v1/corpora/{corpus_id}", here));
  const corpus = tracking((watch) => fetchCorpus().then((found) => read(found, watch)));
  const columns = $derived((corpus.error as ApiError | undefined)?.problem?.columns);

  async function read(found: Schemas["CorpusOut"], watch: Watch) {
    return found.reading ? settle(found.reading, watch).then(fetchCorpus) : found;
  }

  async function onread(body: Options) {
    const request = api.POST("/api/v1/corpora/{corpus_id}/readings", { ...here, body });
    const found = await attempt(ok(request));
    if (found) corpus.run((watch) => read(found, watch));
  }

  async function rename(name: string) {
    await ok(api.PATCH("/api/v1/corpora/{corpus_id}", { ...here, body: { name } }));
    corpus.value = { ...corpus.value!, name };
  }
</script>

{#if corpus.value?.profile && !corpus.running && !corpus.error}
  <TopBar title={corpus.value.name}>
    <InlineName
      value={corpus.value.name}
      label="Corpus name"
      onrename={async (name) => name && attempt(rename(name))}
    />
  </TopBar>
  <CorpusProfile corpus={corpus.value} {onread} />
{:else}
  <TopBar />
  {#if corpus.running || !corpus.error}
    <Notice busy title="Reading the corpus">
      <p>{corpus.progress?.stage || "Starting"}…</p>
      <ProgressBar fraction={corpus.progress?.fraction ?? 0} label="Reading the corpus" />
    </Notice>
  {:else if columns}
    <Notice title="Which columns hold the corpus?" error={corpus.error}>
      <ColumnChoice {columns} {onread} />
    </Notice>
  {:else}
    <Notice title="The corpus cannot be opened" error={corpus.error}>
      <a href="/"><u>Back to the project</u></a>
    </Notice>
  {/if}
{/if}

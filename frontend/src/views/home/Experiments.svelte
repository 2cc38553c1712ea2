<script lang="ts">
  import BookOpen from "@lucide/svelte/icons/book-open";
  import FlaskConical from "@lucide/svelte/icons/flask-conical";
  import { untrack } from "svelte";
  import { api, at, ok } from "../../api/client";
  import type { Watch } from "../../api/jobs";
  import { stage } from "../../api/uploads";
  import { following } from "../../state/live.svelte";
  import { router } from "../../state/router.svelte";
  import { Task } from "../../state/task.svelte";
  import FileDrop from "../../ui/FileDrop.svelte";
  import { counted } from "../../ui/format";
  import Notice from "../../ui/Notice.svelte";
  import ExampleCard from "./ExampleCard.svelte";
  import Section from "./Section.svelte";
  import WorkList, { type Entry } from "./WorkList.svelte";

  const { id: project_id, editable }: { id: string; editable: boolean } = $props();
  const here = $derived(at({ project_id }));

  const load = () =>
    Promise.all([
      ok(api.GET("/api/v1/experiment-example")),
      ok(api.GET("/api/v1/projects/{project_id}/corpora", here)),
      ok(api.GET("/api/v1/projects/{project_id}/experiments", here)),
    ]);
  const contents = following(
    untrack(() => project_id),
    ["corpora", "experiments"],
    load,
  );
  const [example, corpora, experiments] = $derived(contents.value ?? [undefined, [], []]);
  const uploading = new Task<void>();

  const entries = $derived(
    corpora.flatMap(({ id: corpus_id, name, n_documents, created_at }): Entry[] => [
      {
        href: `/corpora/${corpus_id}`,
        icon: BookOpen,
        name,
        detail: n_documents === null ? "not read" : counted(n_documents, "document"),
        when: created_at,
        deletion: {
          consequence: "The corpus's experiments go with it.",
          perform: () => remove(api.DELETE("/api/v1/corpora/{corpus_id}", at({ corpus_id }))),
        },
      },
      ...experimentsOf(corpus_id).map(({ id: experiment_id, name, updated_at }) => ({
        href: `/experiments/${experiment_id}`,
        icon: FlaskConical,
        name,
        detail: "experiment",
        when: updated_at,
        nested: true,
        deletion: {
          consequence: "Its models and labels are lost. The corpus stays.",
          perform: () =>
            remove(api.DELETE("/api/v1/experiments/{experiment_id}", at({ experiment_id }))),
        },
      })),
    ]),
  );

  const experimentsOf = (id?: string) => experiments.filter(({ corpus_id }) => corpus_id === id);
  const remove = (request: Parameters<typeof ok>[0]) => ok(request).then(() => contents.run(load));

  async function send(files: File[], watch: Watch) {
    const [first, ...others] = files;
    const name = others.length ? `${first.name.slice(0, 150)} and ${others.length} more` : null;
    const request = { ...here, body: { name, uploads: await stage(project_id, files, watch) } };
    const corpus = await ok(api.POST("/api/v1/projects/{project_id}/corpora", request));
    router.go(`/corpora/${corpus.id}`);
  }

  async function open() {
    const [started] = experimentsOf(corpora.find((corpus) => corpus.example)?.id);
    const { id } =
      started ?? (await ok(api.POST("/api/v1/projects/{project_id}/experiment-example", here)));
    return `/experiments/${id}`;
  }
</script>

<Section
  {editable}
  title="Experiment on a corpus"
  purpose="Sweep word2vec, compare the models word by word, label what you know, and pick one."
>
  {#snippet starts()}
    <FileDrop
      multiple
      title="Upload a corpus"
      hint="Text files, a zip of them, or a CSV, JSONL or Parquet table."
      task={uploading}
      onfiles={(files) => uploading.run((watch) => send(files, watch))}
    />
    {#if example}<ExampleCard {example} {open} />{/if}
  {/snippet}
  {#if contents.error}<Notice error={contents.error} />{/if}
  {#if contents.value}<WorkList {entries} {editable} />{/if}
</Section>

<script lang="ts">
  import Network from "@lucide/svelte/icons/network";
  import TableIcon from "@lucide/svelte/icons/table";
  import { untrack } from "svelte";
  import { api, at, ok } from "../../api/client";
  import { settle, type Watch } from "../../api/jobs";
  import { upload } from "../../api/transfer";
  import type { Example, Schemas } from "../../api/types";
  import { StudyDocument } from "../../state/document.svelte";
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

  const load = () =>
    Promise.all([
      ok(api.GET("/api/v1/examples")),
      ok(api.GET("/api/v1/projects/{project_id}/tables", at({ project_id }))),
      ok(api.GET("/api/v1/projects/{project_id}/studies", at({ project_id }))),
    ]);
  const contents = following(
    untrack(() => project_id),
    ["tables", "studies"],
    load,
  );
  const [examples, tables, studies] = $derived(contents.value ?? [[], [], []]);
  const uploading = new Task<void>();

  const entries = $derived(
    tables.flatMap((table): Entry[] => [
      {
        href: `/tables/${table.id}`,
        icon: TableIcon,
        name: table.name,
        detail:
          table.n_rows === null
            ? "not read"
            : `${counted(table.n_rows, "row")} × ${counted(table.n_columns!, "column")}`,
        when: table.created_at,
        deletion: {
          consequence: "The table's studies go with it.",
          perform: () =>
            remove(api.DELETE("/api/v1/tables/{table_id}", at({ table_id: table.id }))),
        },
      },
      ...studies
        .filter((study) => study.table_id === table.id)
        .map(({ id: study_id, name, updated_at }) => ({
          href: `/studies/${study_id}`,
          icon: Network,
          name,
          detail: "study",
          when: updated_at,
          nested: true,
          deletion: {
            consequence: "Its knowledge tree is lost. The table stays.",
            perform: () => remove(api.DELETE("/api/v1/studies/{study_id}", at({ study_id }))),
          },
        })),
    ]),
  );

  const remove = (request: Parameters<typeof ok>[0]) => ok(request).then(() => contents.run(load));

  async function send(file: File, watch: Watch) {
    const name = encodeURIComponent(file.name.slice(0, 200));
    const url = `/api/v1/projects/${project_id}/tables?name=${name}`;
    router.go(`/tables/${(await upload<Schemas["IngestJob"]>(url, file, watch)).table_id}`);
  }

  async function open({ slug, features, attributes, split }: Example, watch: Watch) {
    let table_id = tables.find((table) => table.example === slug && table.n_rows)?.id;
    const started = studies.find((study) => study.table_id === table_id);
    if (started) return `/studies/${started.id}`;
    if (!table_id) {
      const where = at({ project_id, slug });
      const job = await ok(api.POST("/api/v1/projects/{project_id}/examples/{slug}", where));
      table_id = (await settle(job, watch)).table_id;
    }
    const request = { ...at({ table_id }), body: { features, attributes } };
    const study = await ok(api.POST("/api/v1/tables/{table_id}/studies", request));
    await new StudyDocument(study, "editor").split(0, { attribute: split });
    return `/studies/${study.id}`;
  }
</script>

<Section
  {editable}
  title="Study a table"
  purpose="Group its rows by what you know, watch the picture respond, and lasso any pattern to read why."
>
  {#snippet starts()}
    <FileDrop
      title="Upload a table"
      hint="Drop or choose a CSV, Excel, Parquet, JSON or NumPy file."
      task={uploading}
      onfiles={([file]) => uploading.run((watch) => send(file, watch))}
    />
    {#each examples as example (example.slug)}
      <ExampleCard {example} open={(watch) => open(example, watch)} />
    {/each}
  {/snippet}
  {#if contents.error}<Notice error={contents.error} />{/if}
  {#if contents.value}<WorkList {entries} {editable} />{/if}
</Section>

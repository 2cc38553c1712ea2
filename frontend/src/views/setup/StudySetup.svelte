<script lang="ts">
  import { index, range } from "d3";
  import { untrack } from "svelte";
  import { api, at, ok } from "../../api/client";
  import type { Column, StudySettings } from "../../api/types";
  import { CellCache } from "../../state/cells.svelte";
  import { router } from "../../state/router.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import ColumnChooser from "../../ui/ColumnChooser.svelte";
  import Failure from "../../ui/Failure.svelte";
  import { counted } from "../../ui/format";
  import Panel from "../../ui/Panel.svelte";
  import ProgressBar from "../../ui/ProgressBar.svelte";
  import RowGrid from "../../ui/RowGrid.svelte";
  import type { TableFile } from "./file.svelte";
  import ReadingForm from "./ReadingForm.svelte";
  import TypeChoice from "./TypeChoice.svelte";

  const { file }: { file: TableFile } = $props();
  const table = $derived(file.table!);
  const { reading } = $derived(file);
  const cells = $derived(new CellCache(table));
  const PREVIEW_ROWS = 1000;

  let settings = $state.raw<StudySettings>({
    features: [],
    attributes: [],
    scaling: "standard",
    width: 32,
  });
  /** The user's own ticks outlast a correction, in the columns that keep their name and type. */
  let before: Column[] = [];
  $effect.pre(() => {
    const { columns } = table;
    const old = untrack(() => settings);
    const known = index(before, ({ name }) => name);
    const part = (role: Column["role"], ticked: Set<string>) =>
      columns
        .filter((column) => {
          const was = known.get(column.name);
          const same = was?.type === column.type && was.role === column.role;
          return same ? ticked.has(column.name) : column.role === role;
        })
        .map(({ name }) => name);
    settings = {
      ...old,
      features: part("feature", new Set(old.features)),
      attributes: part("attribute", new Set(old.attributes)),
    };
    before = columns;
  });

  async function start() {
    const request = { ...at({ table_id: table.id }), body: settings };
    router.go(`/studies/${(await ok(api.POST("/api/v1/tables/{table_id}/studies", request))).id}`);
  }
</script>

{#snippet position(row: number)}<span class="muted">{row}</span>{/snippet}

<main>
  <Panel title="Choose features and attributes">
    {#snippet tools()}
      <span class="muted number grow">
        {counted(settings.features.length, "feature")},
        {counted(settings.attributes.length, "attribute")}&ensp;
      </span>
      <Button
        variant="primary"
        disabled={!settings.features.length || !file.editable || reading.running}
        onclick={() => attempt(start())}
      >
        Start study
      </Button>
    {/snippet}
    <div class="stack grow">
      <p class="muted">
        <b>Features</b> are embedded, and shape the picture. <b>Attributes</b> are what you know about
        the rows.
      </p>
      <ColumnChooser columns={table.columns} bind:settings>
        {#snippet type(entry)}<TypeChoice {file} {entry} />{/snippet}
      </ColumnChooser>
    </div>
  </Panel>
  <Panel title="Preview">
    {#snippet tools()}
      <span class="muted grow">
        {counted(table.n_rows!, "row")} × {counted(table.columns.length, "column")}
      </span>
      {#if reading.running}
        <span class="progress">
          <ProgressBar fraction={reading.progress?.fraction ?? 0} label="Reading the table" />
        </span>
      {/if}
    {/snippet}
    <div class="stack reading" aria-busy={reading.running}>
      {#if !reading.running}<Failure error={reading.error} />{/if}
      <ReadingForm {file} />
      <ul class="muted" aria-label="How the file was read">
        {#each table.understood?.notes ?? [] as note (note)}<li>{note}</li>{/each}
      </ul>
    </div>
    <RowGrid
      {cells}
      rows={range(Math.min(table.n_rows!, PREVIEW_ROWS))}
      columns={table.columns}
      lead={{ title: "Row", width: 56, cell: position }}
    />
  </Panel>
</main>

<style>
  main {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(min(820px, 70%), 1fr) minmax(0, 1fr);
    gap: 8px;
    min-height: 0;
    padding: 0 8px 8px;
  }

  div {
    padding: 12px 12px 0;
  }

  b {
    color: var(--text);
    font-weight: 500;
  }

  .reading {
    flex: none;
    padding-bottom: 8px;
  }

  .progress {
    width: 120px;
  }

  ul {
    max-height: 120px;
    overflow: auto;
  }
</style>

<script lang="ts">
  import { range } from "d3";
  import { untrack } from "svelte";
  import { api, at, ok } from "../../api/client";
  import type { Column, StudySettings, Table } from "../../api/types";
  import { CellCache } from "../../state/cells.svelte";
  import { router } from "../../state/router.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import ColumnChooser from "../../ui/ColumnChooser.svelte";
  import { counted } from "../../ui/format";
  import Panel from "../../ui/Panel.svelte";
  import RowGrid from "../../ui/RowGrid.svelte";

  const { table }: { table: Table } = $props();
  const PREVIEW_ROWS = 1000;

  const offered = (role: Column["role"]) =>
    table.columns.filter((column) => column.role === role).map(({ name }) => name);
  const cells = untrack(() => new CellCache(table));
  let settings = $state.raw<StudySettings>({
    features: offered("feature"),
    attributes: offered("attribute"),
    scaling: "standard",
    width: 32,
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
        disabled={!settings.features.length}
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
      <ColumnChooser columns={table.columns} bind:settings />
    </div>
  </Panel>
  <Panel title="Preview">
    {#snippet tools()}
      <span class="muted">
        {counted(table.n_rows!, "row")} × {counted(table.columns.length, "column")}
      </span>
    {/snippet}
    {#if table.notes.length}
      <ul class="muted" aria-label="How the file was read">
        {#each table.notes as note (note)}<li>{note}</li>{/each}
      </ul>
    {/if}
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

  ul {
    flex: none;
    max-height: 120px;
    padding: 8px 12px;
    overflow: auto;
  }
</style>

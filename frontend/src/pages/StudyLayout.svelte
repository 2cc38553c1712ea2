<script lang="ts">
  import { untrack } from "svelte";
  import * as v from "valibot";
  import type { Table } from "../api/types";
  import { type Address, kept, provideAddress } from "../state/address/address.svelte";
  import type { StudyDocument } from "../state/document.svelte";
  import { onChange } from "../state/live.svelte";
  import { roleIn } from "../state/session.svelte";
  import { keepStudy } from "../state/study-address";
  import { provideStudy, StudyWorkspace } from "../state/study.svelte";
  import { attempt } from "../state/toasts.svelte";
  import InlineName from "../ui/InlineName.svelte";
  import TopBar from "../ui/TopBar.svelte";
  import Unopened from "../ui/Unopened.svelte";
  import ViewOnly from "../ui/ViewOnly.svelte";
  import KnowledgeEditor from "../views/editor/KnowledgeEditor.svelte";
  import PatternExplainer from "../views/explainer/PatternExplainer.svelte";
  import LostParameters from "../views/findings/LostParameters.svelte";
  import OwnDesign from "../views/findings/OwnDesign.svelte";
  import StudyFindings from "../views/findings/StudyFindings.svelte";
  import DataProjector from "../views/projector/DataProjector.svelte";
  import RowTable from "../views/rows/RowTable.svelte";
  import StudySettings from "../views/setup/StudySettings.svelte";
  import TreeFile from "../views/setup/TreeFile.svelte";

  const props: { table: Table; document: StudyDocument; address: Address } = $props();
  const { table, document, address } = untrack(() => ({ ...props }));
  provideAddress(address);
  const workspace = provideStudy(new StudyWorkspace(table, document));
  keepStudy(workspace);
  const rowsShown = kept("table", v.boolean(), true);

  const live = onChange(table.project_id, [`study:${document.study.id}`, "project"], async () => {
    await document.refresh();
    document.role = await roleIn(table.project_id);
  });
</script>

{#if live.error}
  <Unopened noun="study" error={live.error} />
{:else}
  <TopBar title={workspace.study.name}>
    {#if table.name !== workspace.study.name}
      <a class="muted clip" href="/tables/{table.id}">{table.name}</a>
      <span class="muted" aria-hidden="true">/</span>
    {/if}
    <InlineName
      value={workspace.study.name}
      label="Study name"
      readonly={document.readonly}
      onrename={async (name) => name && attempt(document.change({ name }))}
    />
    {#if document.readonly}<ViewOnly />{/if}
    {#snippet tools()}<StudySettings /><TreeFile /><StudyFindings />{/snippet}
  </TopBar>

  <LostParameters />
  <OwnDesign />

  <main>
    <KnowledgeEditor />
    <div class={{ rowsShown: rowsShown.current }}>
      <DataProjector />
      <RowTable bind:open={rowsShown.current} />
    </div>
    <PatternExplainer />
  </main>
{/if}

<style>
  main {
    display: grid;
    flex: 1;
    grid-template-columns: clamp(364px, 24vw, 460px) minmax(520px, 1fr) clamp(320px, 22vw, 420px);
    gap: 8px;
    min-height: 0;
    padding: 0 8px 8px;
  }

  div {
    display: grid;
    grid-template: minmax(0, 1fr) 44px / minmax(0, 1fr);
    gap: 8px;
    min-height: 0;
  }

  .rowsShown {
    grid-template-rows: minmax(0, 1fr) clamp(150px, 23vh, 300px);
  }
</style>

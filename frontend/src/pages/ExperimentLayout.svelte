<script lang="ts">
  import { untrack } from "svelte";
  import * as v from "valibot";
  import type { Role } from "../api/types";
  import { type Address, kept, provideAddress } from "../state/address/address.svelte";
  import { keepExperiment } from "../state/experiment/address";
  import type { Experiment, Hyperparameter } from "../state/experiment/model";
  import { ExperimentWorkspace, provideExperiment } from "../state/experiment/workspace.svelte";
  import { count } from "../ui/format";
  import InlineName from "../ui/InlineName.svelte";
  import { isFreeEscape } from "../ui/keys";
  import Panel from "../ui/Panel.svelte";
  import Segmented from "../ui/Segmented.svelte";
  import TopBar from "../ui/TopBar.svelte";
  import EmbeddingExplorer from "../views/explorer/EmbeddingExplorer.svelte";
  import ExperimentFindings from "../views/findings/ExperimentFindings.svelte";
  import LostParameters from "../views/findings/LostParameters.svelte";
  import LabelDialog from "../views/labels/LabelDialog.svelte";
  import LabelList from "../views/labels/LabelList.svelte";
  import WordLinks from "../views/links/WordLinks.svelte";
  import ModelTable from "../views/models/ModelTable.svelte";
  import ParallelCoordinates from "../views/parallel/ParallelCoordinates.svelte";
  import QueryBox from "../views/query/QueryBox.svelte";
  import WordCard from "../views/query/WordCard.svelte";
  import ScoringSettings from "../views/scoring/ScoringSettings.svelte";
  import ScatterMatrix from "../views/splom/ScatterMatrix.svelte";
  import Activity from "../views/training/Activity.svelte";
  import AddingDialogs from "../views/training/AddingDialogs.svelte";
  import AddModels from "../views/training/AddModels.svelte";
  import NoModels from "../views/training/NoModels.svelte";

  interface Props {
    experiment: Experiment;
    hyperparameters: Hyperparameter[];
    role: Role;
    address: Address;
  }

  const props: Props = $props();
  const { experiment, hyperparameters, role, address } = untrack(() => ({ ...props }));
  provideAddress(address);
  const workspace = provideExperiment(new ExperimentWorkspace(experiment, hyperparameters, role));
  keepExperiment(workspace);
  const { comparison, inquiry } = workspace;
  const ARRANGEMENTS = [
    { value: "words", label: "Words" },
    { value: "matrix", label: "Scatter matrix" },
  ];
  const arrangement = kept<string>("views", v.picklist(["words", "matrix"]), "words");
  const tab = kept<string>("tab", v.picklist(["card", "labels"]), "card");

  const { name, corpus_id, corpus_name } = $derived(workspace.experiment);
  const tabs = $derived([
    { value: "card", label: "Card" },
    { value: "labels", label: `Labels (${count(workspace.labels.length)})` },
  ]);

  function onkeydown(event: KeyboardEvent) {
    if (!isFreeEscape(event)) return;
    if (comparison.filtered) comparison.clearFilters();
    else inquiry.highlighted.clear();
  }
</script>

<svelte:window {onkeydown} />

<TopBar title={name}>
  {#if corpus_name !== name}
    <a class="muted clip" href="/corpora/{corpus_id}">{corpus_name}</a>
    <span class="muted" aria-hidden="true">/</span>
  {/if}
  <InlineName
    value={name}
    label="Experiment name"
    onrename={async (name) => name && workspace.edit({ name })}
  />
  <Segmented label="Views" options={ARRANGEMENTS} bind:value={arrangement.current} />
  {#snippet tools()}
    {#if workspace.outage}<span class="outage clip" role="alert">
        {workspace.outage.message}
      </span>{/if}
    <Activity />
    <ScoringSettings />
    <ExperimentFindings />
    <AddModels />
  {/snippet}
</TopBar>

<LostParameters />

<main class={arrangement.current}>
  {#if arrangement.current === "matrix"}<ScatterMatrix />{/if}
  <ParallelCoordinates withHeatmap={arrangement.current === "words"}>
    {#snippet empty()}<NoModels />{/snippet}
  </ParallelCoordinates>
  <ModelTable />
  {#if arrangement.current === "words"}
    <EmbeddingExplorer>{#snippet queryBox()}<QueryBox />{/snippet}</EmbeddingExplorer>
    <Panel title="Words">
      {#snippet tools()}
        <span class="grow"></span>
        <Segmented label="Word views" options={tabs} bind:value={tab.current} />
      {/snippet}
      {#if tab.current === "card"}<WordCard />{:else}<LabelList />{/if}
    </Panel>
    <WordLinks />
  {/if}
</main>

<AddingDialogs />
{#if inquiry.labelling}<LabelDialog label={inquiry.labelling} />{/if}

<style>
  main {
    --query: light-dark(#ea580c, #fb923c);
    /* The active model, in a hue that the theme's ramp lacks. */
    --focus: light-dark(#ea580c, #22d3ee);

    display: grid;
    flex: 1;
    gap: 8px;
    min-height: 620px;
    padding: 0 8px 8px;
  }

  .words {
    grid-template:
      minmax(0, 11fr) minmax(0, 9fr) /
      minmax(0, 32fr) minmax(0, 45fr) minmax(0, 23fr);
  }

  .words > :global(:first-child) {
    grid-column: 1 / -1;
  }

  .matrix {
    grid-template: minmax(0, 11fr) minmax(0, 9fr) / minmax(0, 1fr) minmax(0, 1fr);
  }

  .matrix > :global(:first-child) {
    grid-row: 1 / -1;
  }

  .outage {
    color: var(--bad);
  }
</style>

<script lang="ts">
  import { untrack } from "svelte";
  import * as v from "valibot";
  import type { Role } from "../api/types";
  import { type Address, kept, provideAddress } from "../state/address/address.svelte";
  import { keepExperiment } from "../state/experiment/address";
  import type { Experiment, Hyperparameter } from "../state/experiment/model";
  import {
    ARRANGEMENTS,
    ExperimentWorkspace,
    provideExperiment,
  } from "../state/experiment/workspace.svelte";
  import { count } from "../ui/format";
  import InlineName from "../ui/InlineName.svelte";
  import { isFreeEscape } from "../ui/keys";
  import Panel from "../ui/Panel.svelte";
  import Segmented from "../ui/Segmented.svelte";
  import TopBar from "../ui/TopBar.svelte";
  import Unopened from "../ui/Unopened.svelte";
  import ViewOnly from "../ui/ViewOnly.svelte";
  import Differences from "../views/differences/Differences.svelte";
  import EmbeddingExplorer from "../views/explorer/EmbeddingExplorer.svelte";
  import ExperimentFindings from "../views/findings/ExperimentFindings.svelte";
  import LostParameters from "../views/findings/LostParameters.svelte";
  import LabelDialog from "../views/labels/LabelDialog.svelte";
  import LabelList from "../views/labels/LabelList.svelte";
  import PairQueue from "../views/labels/PairQueue.svelte";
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
  import Contenders from "../views/tuning/Contenders.svelte";
  import Effects from "../views/tuning/Effects.svelte";
  import TradeOff from "../views/tuning/TradeOff.svelte";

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
  const arrangements = Object.entries(ARRANGEMENTS).map(([value, label]) => ({ value, label }));
  const tab = kept<string>("tab", v.picklist(["card", "labels"]), "card");
  const queueing = kept<boolean>("queue", v.boolean(), false);

  const { arrangement, editable } = $derived(workspace);
  const { name, corpus_id, corpus_name } = $derived(workspace.experiment);
  const tabs = $derived([
    { value: "card", label: "Card" },
    { value: "labels", label: `Labels (${count(workspace.labels.length)})` },
  ]);

  function onkeydown(event: KeyboardEvent) {
    if (!isFreeEscape(event)) return;
    if (comparison.filtered) comparison.clearFilters();
    else if (workspace.rivalId) workspace.rivalId = undefined;
    else inquiry.highlighted.clear();
  }
</script>

<svelte:window {onkeydown} />

{#if workspace.live.error}
  <Unopened noun="experiment" error={workspace.live.error} />
{:else}
  <TopBar title={name}>
    {#if corpus_name !== name}
      <a class="muted clip" href="/corpora/{corpus_id}">{corpus_name}</a>
      <span class="muted" aria-hidden="true">/</span>
    {/if}
    <InlineName
      value={name}
      label="Experiment name"
      readonly={!editable}
      onrename={async (name) => name && workspace.edit({ name })}
    />
    <Segmented label="Views" options={arrangements} bind:value={workspace.arrangement} />
    {#snippet tools()}
      <Activity />
      <ScoringSettings />
      <ExperimentFindings />
      {#if editable}<AddModels />{:else}<ViewOnly />{/if}
    {/snippet}
  </TopBar>

  <LostParameters />

  <main class={arrangement}>
    {#if arrangement === "matrix"}<ScatterMatrix />{/if}
    <ParallelCoordinates withHeatmap={arrangement === "words"}>
      {#snippet empty()}<NoModels />{/snippet}
    </ParallelCoordinates>
    {#if arrangement === "tuning"}<TradeOff />{/if}
    <ModelTable />
    {#if arrangement === "tuning"}
      <Effects />
      <Contenders />
    {:else if arrangement === "words"}
      {#if workspace.rivalId && comparison.models.length > 1}
        <Differences />
      {:else}
        <EmbeddingExplorer>{#snippet queryBox()}<QueryBox />{/snippet}</EmbeddingExplorer>
      {/if}
      <Panel title="Words">
        {#snippet tools()}
          <span class="grow"></span>
          <Segmented label="Word views" options={tabs} bind:value={tab.current} />
        {/snippet}
        {#if tab.current === "card"}
          <WordCard />
        {:else if queueing.current && editable}
          <PairQueue onclose={() => (queueing.current = false)} />
        {:else}
          <LabelList onsuggest={() => (queueing.current = true)} />
        {/if}
      </Panel>
      <WordLinks />
    {/if}
  </main>

  {#if editable}
    <AddingDialogs />
    {#if inquiry.labelling}<LabelDialog label={inquiry.labelling} />{/if}
  {/if}
{/if}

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

  .tuning {
    grid-template:
      minmax(0, 1fr) minmax(0, 1fr) /
      minmax(0, 32fr) minmax(0, 38fr) minmax(0, 30fr);
  }

  .tuning > :global(:first-child) {
    grid-column: span 2;
  }
</style>

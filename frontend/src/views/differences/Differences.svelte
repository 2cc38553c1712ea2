<!-- The words whose neighbours differ most between the active model and another. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import * as v from "valibot";
  import { api, ok } from "../../api/client";
  import { patiently } from "../../api/patience";
  import { kept } from "../../state/address/address.svelte";
  import { steady } from "../../state/experiment/steady";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { tracking } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Notice from "../../ui/Notice.svelte";
  import Panel from "../../ui/Panel.svelte";
  import Neighbours from "./Neighbours.svelte";
  import WordList from "./WordList.svelte";

  const workspace = useExperiment();
  const { comparison } = workspace;
  const MOST_LISTED = 50;
  const everything = kept<boolean>("ranked", v.boolean(), false);
  const chosen = kept<string>("differing", v.string(), "");

  const active = $derived(comparison.active!);
  const others = $derived(comparison.models.filter(({ id }) => id !== active.id));
  const rival = $derived(others.find(({ id }) => id === workspace.rivalId) ?? others[0]);
  /** Refitting changes a model's vectors, which is when `provisional` ends. */
  const pair = $derived.by(
    steady(() => [active, rival].map(({ id, provisional }) => ({ id, provisional }))),
  );
  const found = tracking(({ signal }) => {
    const listing = everything.current ? ("all" as const) : undefined;
    const query = { other: pair[1].id, count: MOST_LISTED, listing };
    const request = { params: { path: { model_id: pair[0].id }, query }, signal };
    return patiently(() => ok(api.GET("/api/v1/models/{model_id}/differences", request)), signal);
  });
  const words = $derived(found.running || found.error ? [] : (found.value?.words ?? []));
  const shown = $derived(words.find(({ word }) => word === chosen.current) ?? words.at(0));
</script>

<Panel title="Differences" chart={Boolean(shown)}>
  {#snippet tools()}
    <span class="muted clip">{active.name} against</span>
    <select
      aria-label="The other model"
      bind:value={() => rival.id, (id) => (workspace.rivalId = id)}
    >
      {#each others as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
    <span class="grow"></span>
    <Button
      variant="quiet"
      screenOnly
      title="Rank all words, also those that differ no more than usual"
      pressed={everything.current}
      onclick={() => (everything.current = !everything.current)}
    >
      All words
    </Button>
    <Button
      icon={X}
      label="Close the differences"
      onclick={() => (workspace.rivalId = undefined)}
    />
  {/snippet}
  {#if shown}
    <div class="columns">
      <WordList {words} bind:chosen={() => shown.word, (word) => (chosen.current = word)} />
      <div class="lists scroll">
        <Neighbours model={active.name} word={shown.word} neighbours={shown.first} />
        <Neighbours model={rival.name} word={shown.word} neighbours={shown.second} />
      </div>
    </div>
    <p class="muted small" role="status">{found.value!.summary}</p>
  {:else if found.running}
    <Notice busy />
  {:else if found.error}
    <Notice error={found.error} />
  {:else}
    <Notice title="No word to list">{found.value?.summary}</Notice>
  {/if}
</Panel>

<style>
  select {
    max-width: 150px;
    field-sizing: content;
  }

  .columns {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / 28% minmax(0, 1fr);
    min-height: 0;
  }

  .lists {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }

  p {
    flex: none;
    padding: 6px 12px;
    border-top: 1px solid var(--rule);
  }
</style>

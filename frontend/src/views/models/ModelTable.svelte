<script lang="ts">
  import Boxes from "@lucide/svelte/icons/boxes";
  import EyeOff from "@lucide/svelte/icons/eye-off";
  import Compare from "@lucide/svelte/icons/git-compare-arrows";
  import Star from "@lucide/svelte/icons/star";
  import { sort } from "d3";
  import type { Snippet } from "svelte";
  import * as v from "valibot";
  import { keep } from "../../state/address/address.svelte";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Button from "../../ui/Button.svelte";
  import { count } from "../../ui/format";
  import Notice from "../../ui/Notice.svelte";
  import Panel from "../../ui/Panel.svelte";
  import ModelDialog from "./ModelDialog.svelte";
  import ModelRow from "./ModelRow.svelte";
  import { sorted, type Sorting } from "./rows";

  const workspace = useExperiment();
  const { comparison } = workspace;
  const ROW_HEIGHT = 32;
  const listing = $state({ sortName: "score", descending: true, withHidden: false });
  keep(listing, "sortName", v.string(), "sort");
  keep(listing, "descending", v.boolean());
  keep(listing, "withHidden", v.boolean(), "hidden");
  const { sortName, descending, withHidden } = $derived(listing);
  let openId = $state<string>();
  let focusedId = $state<string>();
  let scrollTop = $state(0);
  let height = $state(0);

  const { models } = $derived(workspace.experiment);
  /** Scores, then settings, then costs, since a narrow panel shows only the first few. */
  const columns = $derived(
    sort(
      comparison.shown,
      ({ lowerIsBetter }) => Boolean(lowerIsBetter),
      ({ role }) => role !== "metric",
    ),
  );
  const hidden = $derived(models.filter((model) => model.hidden).length);
  const by = $derived<Sorting["by"]>(
    sortName === "starred" ? sortName : columns.find(({ name }) => name === sortName),
  );
  const ordered = $derived(sorted(models, { by, descending }));
  const rows = $derived.by(() => {
    const kept = new Set(comparison.keptModels.map((index) => comparison.models[index].id));
    return ordered.filter(({ id, hidden, state }) =>
      hidden ? withHidden : kept.has(id) || (state !== "succeeded" && !comparison.filtered),
    );
  });
  // Only the rows in view are in the page, so that brushing hundreds of models stays quick.
  // One more at each end lets the arrow keys walk on.
  const first = $derived(
    Math.max(0, Math.min(Math.floor(scrollTop / ROW_HEIGHT), rows.length) - 1),
  );
  const inView = $derived(rows.slice(first, first + Math.ceil(height / ROW_HEIGHT) + 2));
  const tabStop = $derived(
    inView.find(({ id }) => id === focusedId) ?? inView[first ? 1 : 0] ?? inView[0],
  );
  const runnerUp = $derived(
    rows.find(
      (model) => model.state === "succeeded" && !model.hidden && model.id !== comparison.active?.id,
    ),
  );
  const opened = $derived(models.find(({ id }) => id === openId));

  function sortBy(name: string, highFirst: boolean) {
    [listing.descending, listing.sortName] = [name === sortName ? !descending : highFirst, name];
  }
</script>

{#snippet heading(name: string, label: string, highFirst: boolean, icon?: Snippet)}
  {const current = $derived(name === sortName)}
  <th aria-sort={current ? (descending ? "descending" : "ascending") : undefined}>
    <button aria-label="Sort by {label}" onclick={() => sortBy(name, highFirst)}>
      {#if icon}{@render icon()}{:else}{label}{current ? (descending ? " ↓" : " ↑") : ""}{/if}
    </button>
  </th>
{/snippet}
{#snippet star()}<Star size={13} aria-hidden="true" />{/snippet}

<Panel title="Models">
  {#snippet tools()}
    <span class="muted number">{count(rows.length)} of {count(models.length)}</span>
    <span class="grow"></span>
    {#if hidden}
      <Button
        icon={EyeOff}
        variant="quiet"
        pressed={withHidden}
        onclick={() => (listing.withHidden = !withHidden)}
      >
        {count(hidden)} hidden
      </Button>
    {/if}
    {#if runnerUp}
      <Button
        icon={Compare}
        label="Compare two models"
        onclick={() => workspace.compareWith(runnerUp)}
      />
    {/if}
    {#if comparison.active}
      <Button onclick={() => (openId = comparison.active!.id)}>Evaluate and export</Button>
    {/if}
  {/snippet}
  {#if rows.length}
    <div
      class="scroll"
      bind:clientHeight={height}
      onscroll={(event) => (scrollTop = event.currentTarget.scrollTop)}
    >
      <table aria-rowcount={rows.length + 1}>
        <thead>
          <tr>
            {@render heading("starred", "star", true, star)}
            {@render heading("", "model", false)}
            {#each columns as { name, role, lowerIsBetter } (name)}{@render heading(
                name,
                name,
                role === "metric" && !lowerIsBetter,
              )}
            {/each}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden="true" style:height="{first * ROW_HEIGHT}px"></tr>
          {#each inView as model, slot (first + slot)}
            <ModelRow
              {model}
              {columns}
              tabindex={model === tabStop ? 0 : -1}
              onfocus={() => (focusedId = model.id)}
              onopen={() => (openId = model.id)}
            />
          {/each}
          <tr
            aria-hidden="true"
            style:height="{(rows.length - first - inView.length) * ROW_HEIGHT}px"
          ></tr>
        </tbody>
      </table>
    </div>
  {:else if comparison.filtered}
    <Notice title="No model passes the filters">
      <Button onclick={() => comparison.clearFilters()}>Clear filters</Button>
    </Notice>
  {:else}
    <Notice icon={Boxes} title={hidden ? "Every model is hidden" : "No models yet"} />
  {/if}
</Panel>

{#if opened}
  {#key opened.id}
    <ModelDialog
      model={opened}
      onswitch={(id) => (openId = comparison.chosenId = id)}
      onclose={() => (openId = undefined)}
    />
  {/key}
{/if}

<style>
  .scroll {
    overflow-anchor: none;
    scroll-padding-top: 32px;
  }

  /* Collapsed borders do not follow sticky cells. */
  table {
    border-collapse: separate;
    border-spacing: 0;
  }

  th:nth-child(-n + 2) {
    z-index: 2;
  }

  th:nth-child(2) {
    left: 28px;
  }

  th:first-child {
    left: 0;
    width: 28px;
    min-width: 28px;
    padding-right: 0;
  }

  th:first-child button {
    display: flex;
  }

  th:nth-child(n + 3) {
    width: 1px;
    text-align: right;
  }

  th[aria-sort],
  button:hover {
    color: var(--text);
  }
</style>

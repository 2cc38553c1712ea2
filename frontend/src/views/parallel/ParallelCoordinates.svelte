<script lang="ts">
  import type { Snippet } from "svelte";
  import * as v from "valibot";
  import { keep } from "../../state/address/address.svelte";
  import { flags, keyOf, names } from "../../state/address/schemas";
  import { MORE_TRIALS } from "../../state/experiment/advice.svelte";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { Task } from "../../state/task.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import { count, counted } from "../../ui/format";
  import ModelRamp from "../../ui/ModelRamp.svelte";
  import Panel from "../../ui/Panel.svelte";
  import Segmented from "../../ui/Segmented.svelte";
  import Plot from "./Plot.svelte";
  import PlotOptions from "./PlotOptions.svelte";
  import { PlotSettings, ROW_ORDERS } from "./settings.svelte";

  /** `empty` takes the plot's place until there is a model. */
  const { withHeatmap, empty }: { withHeatmap: boolean; empty: Snippet } = $props();
  const workspace = useExperiment();
  const { comparison, advice } = workspace;
  const starting = new Task<unknown>();
  const settings = new PlotSettings();
  keep(settings, "order", names);
  keep(settings, "flipped", flags);
  keep(settings, "bundling", v.boolean());
  keep(settings, "histograms", v.boolean());
  keep(settings, "rowOrder", keyOf(ROW_ORDERS), "rows");
  keep(settings, "zoom", v.picklist(["nearest", "disagreement"]));
  const ZOOMS = [
    { value: "nearest" as const, label: "Nearest" },
    { value: "disagreement" as const, label: "Disputed" },
  ];

  const { models, keptModels, colouring } = $derived(comparison);
  const unscored = $derived(
    workspace.editable && advice.metrics.every((each) => each.lowerIsBetter),
  );
</script>

<Panel title="Comparison" chart={models.length > 0}>
  {#snippet tools()}
    {#if models.length}
      <span class="count muted number clip" role="status">
        {count(keptModels.length)} of {counted(models.length, "model")}
      </span>
      {#if comparison.filtered}
        <Button variant="quiet" screenOnly onclick={() => comparison.clearFilters()}>
          Clear filters
        </Button>
      {/if}
      {#if workspace.editable && (comparison.clauses.length || workspace.arrangement === "tuning")}
        <Button
          screenOnly
          title="Search within the brushes for a better {advice.objective?.label}"
          disabled={starting.running}
          onclick={() => starting.run(() => attempt(advice.trainMore()))}
        >
          Train {MORE_TRIALS} more
        </Button>
      {/if}
      <span class="hint screen-only muted small grow clip">
        <span class="axis-keys">↑ ↓ move the brush, Shift stretches it, Delete removes it.</span>
        <span id="heatmap-keys">Space picks the row, and Enter the word.</span>
        {#if unscored}
          <span class="pointer">To score them, give a word a synonym and an antonym.</span>
        {:else if workspace.arrangement !== "matrix" && !comparison.filtered}
          <span class="pointer">Drag along an axis to filter.</span>
        {/if}
      </span>
      <div class="row">
        {#if withHeatmap}
          <label class="row">
            <span class="muted">Sort rows</span><select
              title="A hyperparameter or metric is the one nearest the heatmap"
              bind:value={settings.rowOrder}
            >
              {#each Object.entries(ROW_ORDERS) as [value, label] (value)}
                <option {value}>{label}</option>
              {/each}
            </select>
          </label>
          <span class="muted">Zoom</span>
          <Segmented label="Zoomed columns" options={ZOOMS} bind:value={settings.zoom} />
        {/if}
        <label class="row">
          <span class="muted">Colour</span>
          <select bind:value={() => colouring?.name ?? "", (name) => (comparison.colourBy = name)}>
            <option value="">None</option>
            {#each comparison.dimensions.filter(({ varies }) => varies) as { name, label } (name)}
              <option value={name}>{label}</option>
            {/each}
          </select>
        </label>
        {#if workspace.arrangement !== "matrix"}<ModelRamp />{/if}
        <PlotOptions {settings} />
      </div>
    {/if}
  {/snippet}
  {#if models.length}<Plot {settings} {withHeatmap} />{:else}{@render empty()}{/if}
</Panel>

<style>
  .hint {
    text-indent: 8px;
  }

  .count {
    margin-right: 4px;
  }

  :global(section:has([tabindex="0"]:focus-visible)) .pointer,
  :global(section:not(:has([role="slider"]:focus-visible))) .axis-keys,
  :global(section:not(:has([role="application"]:focus-visible))) #heatmap-keys {
    display: none;
  }

  div {
    flex: none;
  }

  select {
    max-width: 150px;
    field-sizing: content;
  }
</style>

<!-- Two metrics against each other, with the Pareto front of the models that pass the filters. -->
<script lang="ts">
  import ChartScatter from "@lucide/svelte/icons/chart-scatter";
  import * as v from "valibot";
  import { api } from "../../api/client";
  import { kept } from "../../state/address/address.svelte";
  import { afterLull } from "../../state/experiment/lull";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { tracking } from "../../state/task.svelte";
  import { counted } from "../../ui/format";
  import Notice from "../../ui/Notice.svelte";
  import Panel from "../../ui/Panel.svelte";
  import FrontPlot from "./FrontPlot.svelte";
  import MetricSelect from "./MetricSelect.svelte";
  import Summary from "./Summary.svelte";

  const { advice, here } = useExperiment();
  const cost = kept<string>("cost", v.string(), "train_seconds");

  const up = $derived(advice.objective);
  const others = $derived(advice.metrics.filter((metric) => metric !== up));
  const across = $derived(others.find(({ name }) => name === cost.current) ?? others.at(0));
  const front = tracking(({ signal }) => {
    if (!up || !across) return undefined;
    const body = { x: across.name, y: up.name, models: advice.filteredIds };
    const ask = () =>
      api.POST("/api/v1/experiments/{experiment_id}/front", { ...here, body, signal });
    return afterLull(signal, ask).then((found) => ({ ...found, x: body.x, y: body.y }));
  });
  /** The last front stays while a brush moves, but not on other metrics' axes. */
  const found = $derived(
    front.value?.x === across?.name && front.value?.y === up?.name ? front.value : undefined,
  );
</script>

<Panel title="Trade-off" chart={Boolean(across)}>
  {#snippet tools()}
    {#if across}
      <span class="muted">against</span>
      <MetricSelect
        label="The other metric"
        metrics={others}
        bind:value={() => across.name, (name) => (cost.current = name)}
      />
    {/if}
    <span class="grow"></span>
  {/snippet}
  {#if front.error}
    <Notice error={front.error} />
  {:else if up && across}
    <FrontPlot {across} {up} front={found?.models ?? []} opposed={found?.trade_off ?? false} />
    <Summary>
      {#if found}
        {counted(found.models.length, "model")} on the Pareto front.
        {found.trade_off ? "The two metrics conflict." : "No conflict beyond chance."}
      {:else}
        Finding the Pareto front…
      {/if}
    </Summary>
  {:else}
    <Notice icon={ChartScatter} title="No trade-off to show">
      <p>It takes models with two metrics.</p>
    </Notice>
  {/if}
</Panel>

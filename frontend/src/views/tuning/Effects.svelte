<!-- How each hyperparameter moves the chosen metric, among the models that pass the filters. -->
<script lang="ts">
  import ChartSpline from "@lucide/svelte/icons/chart-spline";
  import { domainOf } from "../../state/experiment/metrics";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Notice from "../../ui/Notice.svelte";
  import Panel from "../../ui/Panel.svelte";
  import EffectCurve from "./EffectCurve.svelte";
  import MetricSelect from "./MetricSelect.svelte";
  import Summary from "./Summary.svelte";

  const { advice, comparison } = useExperiment();
  const { importance } = advice;

  const effects = $derived(
    importance.error ? [] : (importance.value?.effects.filter(({ curve }) => curve.length) ?? []),
  );
  /** One scale for all, so that the steeper curve is the greater effect. */
  const domain = $derived(domainOf(effects.flatMap(({ curve }) => curve)));
</script>

<Panel title="What matters" chart={effects.length > 0}>
  {#snippet tools()}
    {#if advice.objective}
      <span class="muted">for</span>
      <MetricSelect
        label="Objective"
        metrics={advice.metrics}
        bind:value={() => advice.objective!.name, (name) => (advice.wanted = name)}
      />
    {/if}
    <span class="muted small clip grow">
      {#if comparison.filtered}&nbsp;among the filtered models{/if}
    </span>
  {/snippet}
  {#if effects.length}
    <div class="scroll">
      {#each effects as effect (effect.name)}<EffectCurve {effect} {domain} />{/each}
    </div>
    <Summary>{importance.value!.summary}</Summary>
  {:else if importance.error || (importance.running && !importance.value)}
    <Notice busy error={importance.error} />
  {:else}
    <Notice icon={ChartSpline} title="No effect to show">
      <p>{importance.value?.summary ?? "It takes several models with different settings."}</p>
    </Notice>
  {/if}
</Panel>

<style>
  div {
    display: grid;
    grid-auto-rows: minmax(130px, 1fr);
    grid-template-columns: repeat(auto-fit, minmax(140px, 1fr));
    gap: 8px;
    padding: 8px 12px 4px;
  }
</style>

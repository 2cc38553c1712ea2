<!-- A model's scores while tuning, beside those of its final evaluation. -->
<script lang="ts">
  import { api, at, ok } from "../../api/client";
  import { runJob, type Watch } from "../../api/jobs";
  import type { Schemas } from "../../api/types";
  import type { Model } from "../../state/experiment/model";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { Task } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Failure from "../../ui/Failure.svelte";
  import { count } from "../../ui/format";
  import Spinner from "../../ui/Spinner.svelte";
  import { formatMetric } from "./metrics";

  const { model }: { model: Model } = $props();
  const workspace = useExperiment();
  const evaluation = new Task<Schemas["FinalEvaluation"]>();

  const { metrics, triples } = $derived(workspace.experiment);
  const final = $derived(evaluation.value);
  const measured = $derived(
    metrics.filter(({ name }) => name in { ...model.metrics, ...final?.metrics }),
  );

  async function evaluate(watch: Watch) {
    const where = at({ model_id: model.id });
    const start = () => ok(api.POST("/api/v1/models/{model_id}/evaluations", where));
    const { evaluations } = workspace;
    const job = await runJob(start, watch);
    evaluations[model.id] = job.id;
    return job.result!;
  }
</script>

<table aria-label="Scores">
  <thead>
    <tr><th>Metric</th><th class="number">Tuning</th><th class="number">Final</th></tr>
  </thead>
  <tbody>
    {#each measured as { name, label, help } (name)}
      <tr>
        <td title={help}>{label}</td>
        <td class="number">{formatMetric(name, model.metrics[name])}</td>
        <td class="number">{final ? formatMetric(name, final.metrics[name]) : "–"}</td>
      </tr>
    {/each}
    <tr class="muted">
      <td>Triples that it knows</td>
      <td class="number">{count(model.triples_known)} of {count(triples.total)}</td>
      <td class="number">
        {final ? `${count(final.triples_known)} of ${count(final.triples_total)}` : "–"}
      </td>
    </tr>
  </tbody>
</table>
<div class="row">
  <p class="muted small grow">
    The final evaluation uses the held-out triples and the test documents. Run it once you have
    chosen.
  </p>
  {#if evaluation.running}<Spinner />{/if}
  <Button disabled={evaluation.running} onclick={() => evaluation.run(evaluate)}>
    Run final evaluation
  </Button>
</div>
<Failure error={evaluation.error} />

<style>
  th,
  td {
    height: 26px;
  }
</style>

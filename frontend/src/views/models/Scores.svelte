<!-- A model's scores while tuning, beside those of its final evaluation. -->
<script lang="ts">
  import { api, at, ok } from "../../api/client";
  import { runJob, type Watch } from "../../api/jobs";
  import type { Schemas } from "../../api/types";
  import { formatMetric } from "../../state/experiment/metrics";
  import type { Model } from "../../state/experiment/model";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { Task, tracking } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Failure from "../../ui/Failure.svelte";
  import { count, counted } from "../../ui/format";
  import RepeatButton from "../../ui/RepeatButton.svelte";
  import Spinner from "../../ui/Spinner.svelte";

  interface Props {
    model: Model;
    onswitch: (id: string) => void;
    onclose: () => void;
  }

  const { model, onswitch, onclose }: Props = $props();
  const workspace = useExperiment();
  const { advice } = workspace;
  const evaluation = new Task<Schemas["FinalEvaluation"]>();

  const { metrics, triples } = $derived(workspace.experiment);
  const final = $derived(evaluation.value);
  const measured = $derived(
    metrics.filter(({ name }) => name in { ...model.metrics, ...final?.metrics }),
  );

  const contests = tracking(async ({ signal }) => {
    const entries = advice.metrics.map(async ({ name }) => {
      return [name, await advice.contestOn(name, signal)] as const;
    });
    return Object.fromEntries(await Promise.all(entries));
  });
  const anyHeldOut = $derived(triples.held_out > 0 || model.metrics.accuracy != null);
  /** The best model, if this one is behind it on more than its cost. */
  const better = $derived.by(() => {
    const ranked = advice.objective?.lowerIsBetter ? [] : (advice.contest.value?.models ?? []);
    return ranked.some(({ id, behind }) => id === model.id && behind > 0) ? ranked[0] : undefined;
  });
  const verdict = $derived.by(() => {
    const [standing, contest] = [advice.standings.get(model.id), advice.contest.value];
    if (!standing || contest!.models[0].id === model.id) return contest?.summary;
    const { label, name } = advice.objective!;
    const gap = `${formatMetric(name, standing.behind)} behind the best on ${label}`;
    const chance = standing.tied ? "which may be chance" : "beyond chance";
    return `With ${counted(standing.seeds, "seed")}, its settings are ${gap}, ${chance}.`;
  });

  function intervalOf(name: string): string {
    const { low, high } = contests.value?.[name]?.models.find(({ id }) => id === model.id) ?? {};
    return low == null ? "–" : `${formatMetric(name, low)} to ${formatMetric(name, high)}`;
  }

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
    <tr>
      <th>Metric</th><th class="number">Tuning</th><th class="number">95% interval</th><th
        class="number"
      >
        Final
      </th>
    </tr>
  </thead>
  <tbody>
    {#each measured as { name, label, help } (name)}
      <tr>
        <td title={help}>{label}</td>
        <td class="number">{formatMetric(name, model.metrics[name])}</td>
        <td class="number muted">{intervalOf(name)}</td>
        <td class="number">{final ? formatMetric(name, final.metrics[name]) : "–"}</td>
      </tr>
    {/each}
    <tr class="muted">
      <td>Triples that it knows</td>
      <td class="number">{count(model.triples_known)} of {count(triples.total)}</td>
      <td></td>
      <td class="number">
        {final ? `${count(final.triples_known)} of ${count(final.triples_total)}` : "–"}
      </td>
    </tr>
  </tbody>
</table>
<div class="row">
  <p class="muted small grow">{verdict}</p>
  {#if better}<Button onclick={() => onswitch(better.id)}>Open the best</Button>{/if}
  <RepeatButton {model} onstarted={onclose} />
</div>
<div class="row">
  <p class="muted small grow">
    {#if anyHeldOut}
      The final evaluation uses the held-out triples and the test documents. Run it once you have
      chosen.
    {:else}
      Nothing is held out for a final evaluation. Lock some labels in their list.
    {/if}
  </p>
  {#if evaluation.running}<Spinner />{/if}
  <Button disabled={evaluation.running || !anyHeldOut} onclick={() => evaluation.run(evaluate)}>
    Run final evaluation
  </Button>
</div>
<Failure error={evaluation.error ?? contests.error} />

<style>
  th,
  td {
    height: 26px;
  }
</style>

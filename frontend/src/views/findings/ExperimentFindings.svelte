<script lang="ts">
  import { api, ok } from "../../api/client";
  import { describeSpan } from "../../state/experiment/scale";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { count, counted } from "../../ui/format";
  import Findings from "./Findings.svelte";

  const workspace = useExperiment();
  const { comparison, inquiry } = workspace;

  const obstacle = $derived.by(() => {
    if (!comparison.active) return "There is no model to save yet.";
    const waiting = inquiry.asking.running || workspace.models.some((each) => each.provisional);
    return waiting ? "Waiting for results…" : undefined;
  });

  function choice() {
    const { active, models, keptModels, clauses, brushes, picked } = comparison;
    const filters = {
      title: "Filters",
      text: [
        `${count(keptModels.length)} of ${counted(models.length, "model")} pass.`,
        ...(picked ? [`Picked in the heatmap: ${counted(picked.length, "model")}.`] : []),
      ],
      rows: clauses.map(({ name, label }) => [label, describeSpan(brushes[name]!)]),
    };
    return {
      model: active!.id,
      compared: keptModels.map((index) => models[index].id),
      query: inquiry.answer ? inquiry.query : "",
      evaluation: workspace.evaluations[active!.id],
      sections: comparison.filtered ? [filters] : [],
    };
  }
</script>

<Findings
  projectId={workspace.experiment.project_id}
  sourceId={workspace.experiment.id}
  editable={workspace.editable}
  {obstacle}
  send={(shared) => {
    const request = { ...workspace.here, body: { ...shared, ...choice() } };
    return ok(api.POST("/api/v1/experiments/{experiment_id}/findings", request));
  }}
/>

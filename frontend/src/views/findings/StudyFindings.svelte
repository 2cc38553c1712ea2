<script lang="ts">
  import { api, at, ok } from "../../api/client";
  import { useStudy } from "../../state/study.svelte";
  import Findings from "./Findings.svelte";

  const workspace = useStudy();
  const { table, picture, evidence, explanation, questions } = workspace;
  const shown = [picture, evidence, explanation, questions.clusters, questions.trust];

  const obstacle = $derived.by(() => {
    if (picture.error && !picture.running) return "There is no picture to save.";
    return shown.some(({ running }) => running) ? "Waiting for results…" : undefined;
  });
  const jobs = $derived({
    view: picture.value?.viewId ?? "",
    evidence: evidence.error ? null : evidence.value?.id,
    explanation: explanation.error ? null : explanation.value?.id,
  });
</script>

<Findings
  projectId={table.project_id}
  sourceId={workspace.study.id}
  editable={!workspace.document.readonly}
  {obstacle}
  send={(shared) => {
    const request = { ...at({ study_id: workspace.study.id }), body: { ...shared, ...jobs } };
    return ok(api.POST("/api/v1/studies/{study_id}/findings", request));
  }}
/>

<script lang="ts">
  import { api, at, ok } from "../../api/client";
  import { useStudy } from "../../state/study.svelte";
  import Findings from "./Findings.svelte";

  const workspace = useStudy();
  const { table, picture, evidence, explanation } = workspace;

  const obstacle = $derived.by(() => {
    if (picture.running || evidence.running || explanation.running) return "Waiting for results…";
    return picture.error && "There is no picture to save.";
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
  editable={workspace.document.role !== "viewer"}
  {obstacle}
  send={(shared) => {
    const request = { ...at({ study_id: workspace.study.id }), body: { ...shared, ...jobs } };
    return ok(api.POST("/api/v1/studies/{study_id}/findings", request));
  }}
/>

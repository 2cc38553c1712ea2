<script lang="ts">
  import { api, at, ok } from "../../api/client";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { tracking } from "../../state/task.svelte";
  import Failure from "../../ui/Failure.svelte";
  import { counted } from "../../ui/format";

  interface Props {
    value: string | null;
    /** Told the chosen model's size, which the new ones must share. */
    onsize: (size: number) => void;
  }

  let { value = $bindable(), onsize }: Props = $props();
  const workspace = useExperiment();
  const where = at({ project_id: workspace.experiment.project_id });
  const models = tracking(() => ok(api.GET("/api/v1/projects/{project_id}/models", where)));

  function choose(id: string | null) {
    value = id;
    const model = models.value?.find((model) => model.id === id);
    if (model) onsize(model.size);
  }
</script>

<label class="field grow">
  <span>Start from a pretrained model</span>
  <select bind:value={() => value, choose}>
    <option value={null}>None</option>
    {#each models.value ?? [] as { id, name, size, n_words } (id)}
      <option value={id}>{name} ({counted(n_words, "word")} × {size})</option>
    {/each}
  </select>
  <Failure error={models.error} />
</label>

<!-- The models that are being trained or imported now. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { isPending } from "../../state/experiment/model";
  import { describeProgress } from "../../state/experiment/progress";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Button from "../../ui/Button.svelte";
  import { counted } from "../../ui/format";
  import ProgressBar from "../../ui/ProgressBar.svelte";

  const workspace = useExperiment();
  const MOST_LISTED = 4;
  const pending = $derived(workspace.experiment.models.filter(isPending));
</script>

<ul class="stack">
  {#each pending.slice(0, MOST_LISTED) as model (model.id)}
    <li class="row">
      <div class="field grow">
        <b class="clip">{model.name}</b>
        <ProgressBar fraction={model.progress?.fraction ?? 0} label="Training {model.name}" />
        <span class="muted small clip">{describeProgress(model)}</span>
      </div>
      {#if workspace.editable}
        <Button icon={X} label="Cancel {model.name}" onclick={() => workspace.cancelModel(model)} />
      {/if}
    </li>
  {/each}
  {#if pending.length > MOST_LISTED}
    <li class="muted small">and {counted(pending.length - MOST_LISTED, "more model")}</li>
  {/if}
</ul>

<style>
  .field > b:first-child {
    color: var(--text);
    font-size: 12px;
    font-weight: 500;
  }

  span {
    font-variant-numeric: tabular-nums;
  }
</style>

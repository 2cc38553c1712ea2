<!-- What the comparison shows before it has a model. -->
<script lang="ts">
  import FlaskConical from "@lucide/svelte/icons/flask-conical";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Notice from "../../ui/Notice.svelte";
  import AddModels from "./AddModels.svelte";
  import Trainings from "./Trainings.svelte";

  const workspace = useExperiment();
  const { busy, models } = $derived(workspace.experiment);
</script>

{#if busy}
  <Notice busy title="The first model is on its way"><div><Trainings /></div></Notice>
{:else if !workspace.editable}
  <Notice icon={FlaskConical} title="No model to compare">
    <p>Models appear here as the project's editors add them.</p>
  </Notice>
{:else}
  <Notice icon={FlaskConical} title={models.length ? "No model to compare" : "Add some models"}>
    <p>
      {models.length
        ? "Every model is hidden, was cancelled or has failed. The table below says which."
        : "A sweep trains many at once, and each appears here as a line when it finishes."}
    </p>
    <AddModels />
  </Notice>
{/if}

<style>
  div {
    width: 380px;
    text-align: left;
  }
</style>

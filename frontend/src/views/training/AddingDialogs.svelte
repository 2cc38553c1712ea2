<script lang="ts">
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import ImportDialog from "./ImportDialog.svelte";
  import SweepDialog from "./SweepDialog.svelte";
  import TrainDialog from "./TrainDialog.svelte";

  const workspace = useExperiment();
  const onclose = () => (workspace.adding = undefined);
</script>

{#if workspace.adding?.by === "training"}
  <TrainDialog variationOf={workspace.adding.variationOf} {onclose} />
{:else if workspace.adding?.by === "sweep"}
  <SweepDialog {onclose} />
{:else if workspace.adding?.by === "import"}
  <ImportDialog {onclose} />
{/if}

<!-- The legend of the models' colours. -->
<script lang="ts">
  import { extent } from "d3";
  import { formatValue } from "../state/experiment/scale";
  import { useExperiment } from "../state/experiment/workspace.svelte";
  import RampLegend from "./RampLegend.svelte";

  const { comparison } = useExperiment();
  const [low, high] = $derived(extent((comparison.colouring?.values ?? []) as number[]));
</script>

{#if comparison.colouring}<RampLegend low={formatValue(low!)} high={formatValue(high!)} />{/if}

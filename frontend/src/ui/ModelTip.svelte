<!-- The hovered model's whole record, beside the pointer. -->
<script lang="ts">
  import { formatValue } from "../state/experiment/scale";
  import { useExperiment } from "../state/experiment/workspace.svelte";
  import Tooltip from "./Tooltip.svelte";

  const { pointer }: { pointer: { x: number; y: number } | undefined } = $props();
  const { comparison } = useExperiment();
  const model = $derived(comparison.models[comparison.hoveredIndex]);
</script>

{#if pointer && model}
  <Tooltip {...pointer}>
    <h3 class="clip">{model.name}</h3>
    {#if model.health !== "ok"}<p>Flagged as {model.health}</p>{/if}
    <dl>
      {#each comparison.shown as { name, label, values } (name)}
        <dt class="muted">{label}</dt>
        <dd class="number">{formatValue(values[comparison.hoveredIndex])}</dd>
      {/each}
    </dl>
  </Tooltip>
{/if}

<style>
  p {
    color: var(--warn);
  }

  dl {
    display: grid;
    grid-template-columns: auto auto;
    gap: 0 16px;
    margin-top: 4px;
  }
</style>

<!-- A model's whole record, beside the pointer. -->
<script lang="ts">
  import type { Dimension } from "../state/experiment/dimension";
  import type { Model } from "../state/experiment/model";
  import { formatValue } from "../state/experiment/scale";
  import Tooltip from "./Tooltip.svelte";

  interface Props {
    x: number;
    y: number;
    model: Model;
    /** The model's position in the dimensions. */
    index: number;
    dimensions: Dimension[];
  }

  const { x, y, model, index, dimensions }: Props = $props();
</script>

<Tooltip {x} {y}>
  <h3 class="clip">{model.name}</h3>
  {#if model.health !== "ok"}<p>Flagged as {model.health}</p>{/if}
  <dl>
    {#each dimensions as { name, label, values } (name)}
      <dt class="muted">{label}</dt>
      <dd class="number">{formatValue(values[index])}</dd>
    {/each}
  </dl>
</Tooltip>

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

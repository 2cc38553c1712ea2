<!-- One value of a hyperparameter, within its declared limits. -->
<script lang="ts" generics="Value extends Hyperparameter['default']">
  import type { Hyperparameter } from "../../state/experiment/model";
  import { formatValue } from "../../state/experiment/scale";

  interface Props {
    info: Hyperparameter;
    value: Value;
    label?: string;
    disabled?: boolean;
  }

  let { info, value = $bindable(), label = info.name, disabled = false }: Props = $props();
</script>

{#if info.choices}
  <select class="grow" aria-label={label} {disabled} bind:value>
    {#each info.choices as choice (choice)}<option value={choice}>
        {formatValue(choice)}
      </option>{/each}
  </select>
{:else}
  <input
    class="grow"
    type="number"
    aria-label={label}
    required
    min={info.low}
    max={info.high}
    step={info.type === "integer" ? 1 : "any"}
    {disabled}
    bind:value
  />
{/if}

<style>
  :disabled {
    opacity: 0.4;
  }
</style>

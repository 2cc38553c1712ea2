<script lang="ts">
  import type { Measure } from "../../state/experiment/dimension";

  interface Props {
    label: string;
    metrics: Measure[];
    value: string;
  }

  let { label, metrics, value = $bindable() }: Props = $props();
</script>

<select aria-label={label} bind:value>
  {#each metrics as { name, label } (name)}<option value={name}>{label}</option>{/each}
</select>

<style>
  select {
    max-width: 180px;
    field-sizing: content;
  }
</style>

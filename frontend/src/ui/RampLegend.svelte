<script lang="ts">
  import { theme } from "../state/theme.svelte";
  import { gradient, ramp } from "./palette";

  const {
    low,
    high,
    colours = ramp,
  }: { low: string; high: string; colours?: typeof ramp } = $props();
</script>

<span class="row muted small number">
  {low}<i style:background={gradient(colours(theme.dark))}></i>{high}
</span>

<style>
  span {
    flex: none;
    gap: 4px;
  }

  i {
    width: 48px;
    height: 7px;
    border-radius: 2px;
  }
</style>

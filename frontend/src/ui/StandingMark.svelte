<!-- Marks the best model, and those that cannot be told from it. -->
<script lang="ts">
  import Crown from "@lucide/svelte/icons/crown";
  import Approximately from "@lucide/svelte/icons/equal-approximately";
  import { useExperiment } from "../state/experiment/workspace.svelte";

  const { id }: { id: string } = $props();
  const { advice } = useExperiment();

  const best = $derived(advice.contest.value?.models[0]?.id === id);
  const Icon = $derived(best ? Crown : Approximately);
  const label = $derived(
    `${best ? "The best" : "Cannot be told from the best"} on ${advice.objective?.label}`,
  );
</script>

{#if advice.standings.get(id)?.tied}
  <span role="img" aria-label={label} title={label}>
    <Icon size={13} color="var(--accent)" aria-hidden="true" />
  </span>
{/if}

<style>
  span {
    display: flex;
  }
</style>

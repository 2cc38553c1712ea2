<script lang="ts">
  import { api, at, ok } from "../api/client";
  import { tracking } from "../state/task.svelte";
  import Unopened from "../ui/Unopened.svelte";
  import ExperimentLayout from "./ExperimentLayout.svelte";

  const { id: experiment_id }: { id: string } = $props();

  const opened = tracking(() =>
    Promise.all([
      ok(api.GET("/api/v1/experiments/{experiment_id}", at({ experiment_id }))),
      ok(api.GET("/api/v1/hyperparameters")),
    ]),
  );
</script>

{#if opened.value}
  <ExperimentLayout experiment={opened.value[0]} hyperparameters={opened.value[1]} />
{:else}
  <Unopened noun="experiment" error={opened.error} />
{/if}

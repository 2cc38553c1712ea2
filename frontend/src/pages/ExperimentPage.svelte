<script lang="ts">
  import { api, at, ok } from "../api/client";
  import { Address } from "../state/address/address.svelte";
  import { router } from "../state/router.svelte";
  import { roleIn } from "../state/session.svelte";
  import { tracking } from "../state/task.svelte";
  import Unopened from "../ui/Unopened.svelte";
  import ExperimentLayout from "./ExperimentLayout.svelte";

  const { id: experiment_id }: { id: string } = $props();

  const opened = tracking(async () => {
    void router.visit;
    const [experiment, hyperparameters] = await Promise.all([
      ok(api.GET("/api/v1/experiments/{experiment_id}", at({ experiment_id }))),
      ok(api.GET("/api/v1/hyperparameters")),
    ]);
    const { project_id } = experiment;
    const [role, address] = await Promise.all([roleIn(project_id), Address.open(project_id)]);
    return { experiment, hyperparameters, role, address };
  });
</script>

{#if opened.value && !opened.error}
  {#key opened.value}<ExperimentLayout {...opened.value} />{/key}
{:else}
  <Unopened noun="experiment" error={opened.error} />
{/if}

<script lang="ts">
  import { api, at, ok } from "../api/client";
  import { tracking } from "../state/task.svelte";
  import Unopened from "../ui/Unopened.svelte";
  import StudyLayout from "./StudyLayout.svelte";

  const { id: study_id }: { id: string } = $props();

  const opened = tracking(async () => {
    const study = await ok(api.GET("/api/v1/studies/{study_id}", at({ study_id })));
    const table = await ok(api.GET("/api/v1/tables/{table_id}", at({ table_id: study.table_id })));
    return { study, table };
  });
</script>

{#if opened.value}
  <StudyLayout {...opened.value} />
{:else}
  <Unopened noun="study" error={opened.error} />
{/if}

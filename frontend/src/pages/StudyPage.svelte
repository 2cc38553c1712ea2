<script lang="ts">
  import { api, at, ok } from "../api/client";
  import { Address } from "../state/address/address.svelte";
  import { StudyDocument } from "../state/document.svelte";
  import { router } from "../state/router.svelte";
  import { roleIn } from "../state/session.svelte";
  import { ownDesign } from "../state/study-address";
  import { tracking } from "../state/task.svelte";
  import Unopened from "../ui/Unopened.svelte";
  import StudyLayout from "./StudyLayout.svelte";

  const { id: study_id }: { id: string } = $props();

  const opened = tracking(async () => {
    void router.visit;
    const study = await ok(api.GET("/api/v1/studies/{study_id}", at({ study_id })));
    const table = await ok(api.GET("/api/v1/tables/{table_id}", at({ table_id: study.table_id })));
    const [role, address] = await Promise.all([
      roleIn(table.project_id),
      Address.open(table.project_id),
    ]);
    const document = new StudyDocument(study, role, await ownDesign(address, study));
    return { table, document, address };
  });
</script>

{#if opened.value && !opened.error}
  {#key opened.value}<StudyLayout {...opened.value} />{/key}
{:else}
  <Unopened noun="study" error={opened.error} />
{/if}

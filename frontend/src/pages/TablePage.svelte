<script lang="ts">
  import { untrack } from "svelte";
  import FilePage from "../ui/FilePage.svelte";
  import { TableFile } from "../views/setup/file.svelte";
  import ReadingForm from "../views/setup/ReadingForm.svelte";
  import StudySetup from "../views/setup/StudySetup.svelte";

  const { id }: { id: string } = $props();
  const file = new TableFile(untrack(() => id));
</script>

<FilePage
  noun="Table"
  name={file.table?.name}
  reading={file.reading}
  ready={!!file.table?.n_rows}
  question={file.choices.length ? "How should this file be read?" : undefined}
  onrename={file.editable ? (name) => file.rename(name) : undefined}
>
  {#snippet remedy()}
    {#if file.editable}<ReadingForm {file} />{/if}
  {/snippet}
  <StudySetup {file} />
</FilePage>

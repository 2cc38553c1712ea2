<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import { api, at, ok } from "../../api/client";
  import { runJob, type Watch } from "../../api/jobs";
  import { download } from "../../api/transfer";
  import { A, B, bitsOf, membersOf } from "../../state/selection";
  import { useStudy } from "../../state/study.svelte";
  import { Task } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import { counted } from "../../ui/format";
  import Popover from "../../ui/Popover.svelte";
  import ProgressBar from "../../ui/ProgressBar.svelte";

  const workspace = useStudy();
  const exporting = new Task<void>();
  const selected = $derived(workspace.rowsA.length + workspace.rowsB.length);
  let onlySelected = $state(false);
  let embedding = $state(false);

  async function save(watch: Watch) {
    const chosen = membersOf(workspace.selection, A | B, workspace.rows);
    const rows = onlySelected && selected ? { bits: bitsOf(chosen) } : null;
    const request = {
      ...at({ view_id: workspace.picture.value!.viewId }),
      body: { rows, embedding },
    };
    const job = await runJob(() => ok(api.POST("/api/v1/views/{view_id}/exports", request)), watch);
    download(`/api/v1/exports/${job.id}`);
  }
</script>

<Popover>
  {#snippet trigger(opens)}
    <Button icon={Download} label="Export" disabled={!workspace.picture.value} {...opens} />
  {/snippet}
  {#snippet children(close)}
    <p>Each row with its class and its place in the picture.</p>
    <label class="row">
      <input type="checkbox" disabled={!selected} bind:checked={onlySelected} />
      Only the selection ({counted(selected, "row")})
    </label>
    <label class="row"><input type="checkbox" bind:checked={embedding} />Add the embedding</label>
    {#if exporting.running}
      <ProgressBar fraction={exporting.progress?.fraction ?? 0} label="Exporting" />
    {:else if exporting.error}
      <p role="alert">{exporting.error.message}</p>
    {/if}
    <Button
      variant="primary"
      disabled={exporting.running}
      onclick={() => exporting.run((watch) => save(watch).then(close))}
    >
      Download CSV
    </Button>
  {/snippet}
</Popover>

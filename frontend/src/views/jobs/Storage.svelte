<script lang="ts">
  import { format } from "d3";
  import { api, at, ok } from "../../api/client";
  import type { Schemas } from "../../api/types";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import { counted } from "../../ui/format";
  import ProgressBar from "../../ui/ProgressBar.svelte";

  const { storage, onchange }: { storage: Schemas["Storage"]; onchange: () => void } = $props();
  const { used_bytes: used, quota_bytes: quota, projects } = $derived(storage);
  const size = (bytes: number) => `${format(".3~s")(bytes)}B`.replace(/[\d.]+/, "$& ");

  const discard = (project_id: string) =>
    attempt(
      ok(api.DELETE("/api/v1/projects/{project_id}/uploads", at({ project_id }))).then(onchange),
    );
</script>

<section aria-label="Storage">
  <h2>Your storage</h2>
  {#if quota === null}
    <p>{size(used)}, with no quota</p>
  {:else}
    <p>{size(used)} of {size(quota)}</p>
    <ProgressBar fraction={used < quota ? used / quota : 1} label="Share of the quota in use" />
  {/if}
  <ul class="muted">
    {#each projects as { id, name, bytes, staged_files } (id)}
      <li class="row">
        <span class="grow clip">{name}</span>
        {#if staged_files}
          <Button variant="quiet" onclick={() => discard(id)}>
            Discard {counted(staged_files, "unused upload")}
          </Button>
        {/if}
        <span class="number">{size(bytes)}</span>
      </li>
    {:else}
      <li>A project counts for its first owner, and none counts for you.</li>
    {/each}
  </ul>
</section>

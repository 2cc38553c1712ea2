<script lang="ts">
  import { format } from "d3";
  import type { Schemas } from "../../api/types";
  import ProgressBar from "../../ui/ProgressBar.svelte";

  const { storage }: { storage: Schemas["Storage"] } = $props();
  const { used_bytes: used, quota_bytes: quota, projects } = $derived(storage);
  const size = (bytes: number) => `${format(".3~s")(bytes)}B`.replace(/[\d.]+/, "$& ");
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
    {#each projects as { id, name, bytes } (id)}
      <li class="row">
        <span class="grow clip">{name}</span><span class="number">{size(bytes)}</span>
      </li>
    {:else}
      <li>A project counts for its owners, and you own none.</li>
    {/each}
  </ul>
</section>

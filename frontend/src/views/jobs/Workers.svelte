<script lang="ts">
  import type { Schemas } from "../../api/types";
  import { ago, counted } from "../../ui/format";

  const { workers }: { workers: Schemas["WorkerOut"][] } = $props();
  const unserved = $derived(
    ["interactive", "batch"].filter(
      (queue) => !workers.some(({ alive, queues }) => alive && queues.includes(queue)),
    ),
  );
</script>

<section aria-label="Workers">
  <h2>Workers</h2>
  {#if unserved.length}
    <p role="alert">No worker takes {unserved.join(" or ")} jobs. They wait until one starts.</p>
  {/if}
  <ul class="stack">
    {#each workers as { name, alive, running, queues, device, slots, seen_at } (name)}
      <li>
        <div class="row">
          <span class="swatch" style:background="var({alive ? '--good' : '--bad'})"></span>
          <span class="grow clip">{name}</span>
          <span class="muted">
            {#if !alive}Last heard {ago(seen_at)}
            {:else if running}Running {counted(running, "job")}
            {:else}Idle{/if}
          </span>
        </div>
        <div class="muted small">
          Takes {queues.join(" and ")} jobs · device: {device}{slots
            ? ` · ${counted(slots, "trial")} at once`
            : ""}
        </div>
      </li>
    {/each}
  </ul>
</section>

<style>
  p {
    color: var(--warn);
  }

  .small {
    padding-left: 18px;
  }
</style>

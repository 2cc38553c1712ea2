<!-- The sweeps and trainings under way, with their controls. -->
<script lang="ts">
  import CircleStop from "@lucide/svelte/icons/circle-stop";
  import Pause from "@lucide/svelte/icons/pause";
  import Play from "@lucide/svelte/icons/play";
  import { sum } from "d3";
  import { api, at } from "../../api/client";
  import { isPending } from "../../state/experiment/model";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Button from "../../ui/Button.svelte";
  import { count, counted } from "../../ui/format";
  import Popover from "../../ui/Popover.svelte";
  import ProgressBar from "../../ui/ProgressBar.svelte";
  import Spinner from "../../ui/Spinner.svelte";
  import Trainings from "./Trainings.svelte";

  const workspace = useExperiment();
  const { busy, models, sweeps } = $derived(workspace.experiment);
  const open = $derived(sweeps.filter(({ state }) => state === "running" || state === "paused"));
  const pending = $derived(models.filter(isPending).length);

  const summary = $derived.by(() => {
    if (!open.length) return pending ? `${counted(pending, "model")} on the way` : "Rescoring";
    const done = sum(open, ({ succeeded, failed }) => succeeded + failed);
    const doing = open.some(({ state }) => state === "running") ? "Sweeping" : "Paused";
    return `${doing}: ${count(done)} of ${count(sum(open, ({ planned }) => planned))}`;
  });

  const move = (sweep_id: string, action: "pause" | "resume" | "cancel") =>
    workspace.act(api.POST(`/api/v1/sweeps/{sweep_id}/${action}`, at({ sweep_id })));
</script>

{#if busy || open.length}
  <Popover width={360}>
    {#snippet trigger(opens)}
      <Button variant="quiet" {...opens}>
        {#if busy}<Spinner />{:else}<Pause size={14} aria-hidden="true" />{/if}
        <span class="number">{summary}</span>
      </Button>
    {/snippet}
    {#each open as { id, name, state, planned, succeeded, failed } (id)}
      <div class="sweep row">
        <div class="stack grow">
          <h3 class="clip">{name}</h3>
          <ProgressBar fraction={(succeeded + failed) / planned} label={name} />
          <span class="muted small">
            {count(succeeded)} of {counted(planned, "trial")}{failed ? `, ${failed} failed` : ""}
            {#if state === "paused"}· paused{/if}
          </span>
        </div>
        {#if workspace.editable}
          {#if state === "paused"}
            <Button icon={Play} label="Resume the sweep" onclick={() => move(id, "resume")} />
          {:else}
            <Button icon={Pause} label="Pause the sweep" onclick={() => move(id, "pause")} />
          {/if}
          <Button icon={CircleStop} label="Cancel the sweep" onclick={() => move(id, "cancel")} />
        {/if}
      </div>
    {/each}
    {#if pending}
      <Trainings />
    {:else if !open.length}
      <p class="muted">Models are being refitted or measured after a change.</p>
    {/if}
  </Popover>
{/if}

<style>
  .sweep,
  .sweep div {
    gap: 4px;
  }
</style>

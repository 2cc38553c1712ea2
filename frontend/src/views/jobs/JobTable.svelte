<script lang="ts">
  import RotateCw from "@lucide/svelte/icons/rotate-cw";
  import X from "@lucide/svelte/icons/x";
  import { api, at, ok } from "../../api/client";
  import { session } from "../../state/session.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import { ago, percent, rounded } from "../../ui/format";
  import ProgressBar from "../../ui/ProgressBar.svelte";
  import { addressOf, type JobEntry, workOf } from "./kinds";

  const { jobs }: { jobs: JobEntry[] } = $props();

  const act = ({ id: job_id }: JobEntry, action: "cancel" | "retry") =>
    attempt(ok(api.POST(`/api/v1/jobs/{job_id}/${action}`, at({ job_id }))));

  function outcome({ state, started_at, finished_at }: JobEntry): string {
    if (state === "cancelled") return "Cancelled";
    if (!started_at || !finished_at) return "Done, from a stored result";
    return `Done in ${rounded((Date.parse(finished_at) - Date.parse(started_at)) / 1000, 2)} s`;
  }
</script>

<table>
  <thead>
    <tr>
      <th style:width="32%">What</th>
      {#if session.lab}<th style:width="13%">Who</th>{/if}
      <th>State</th>
      <th style:width="100px">Asked</th>
      <th style:width="44px" aria-label="Action"></th>
    </tr>
  </thead>
  <tbody>
    {#each jobs as job (job.id)}
      {const name = $derived([workOf(job), ...job.models].join(" · "))}
      <tr>
        <td>
          <p class="clip" title={name}>{name}</p>
          <p class="muted small clip"><a href={addressOf(job)}>{job.subject}</a></p>
        </td>
        {#if session.lab}<td class="clip">{job.user}</td>{/if}
        <td>
          {#if job.state === "running"}
            <p class="row">
              <span class="grow clip">{job.stage}</span>
              <span class="number">{percent(job.progress)}</span>
            </p>
            <ProgressBar fraction={job.progress} label={name} />
            <p class="muted small clip">
              On {job.worker}{job.attempt > 1 ? `, attempt ${job.attempt}` : ""}
            </p>
          {:else if job.error}
            <p class="failure">{job.error.detail}</p>
          {:else}
            <p class="muted">{job.state === "queued" ? job.stage : outcome(job)}</p>
          {/if}
        </td>
        <td class="muted clip" title={new Date(job.created_at).toLocaleString()}>
          {ago(job.created_at)}
        </td>
        <td>
          {#if job.may_cancel}
            <Button icon={X} label="Cancel {name}" onclick={() => act(job, "cancel")} />
          {:else if job.may_retry}
            <Button icon={RotateCw} label="Retry {name}" onclick={() => act(job, "retry")} />
          {/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    min-width: 560px;
    table-layout: fixed;
  }

  td {
    padding-block: 5px;
  }

  .failure {
    color: var(--bad);
    overflow-wrap: anywhere;
  }
</style>

<script lang="ts">
  import { untrack } from "svelte";
  import { api, at, ok } from "../api/client";
  import { following } from "../state/live.svelte";
  import { tracking } from "../state/task.svelte";
  import Button from "../ui/Button.svelte";
  import Segmented from "../ui/Segmented.svelte";
  import SettingsPage from "../ui/SettingsPage.svelte";
  import Unopened from "../ui/Unopened.svelte";
  import JobTable from "../views/jobs/JobTable.svelte";
  import type { JobEntry } from "../views/jobs/kinds";
  import Storage from "../views/jobs/Storage.svelte";
  import Workers from "../views/jobs/Workers.svelte";

  const PAGE = 50;
  const MOST_UNDER_WAY = 1000;
  /** Workers and storage belong to no one project, so no message tells of them. */
  const POLL_MS = 3000;

  const { id }: { id: string } = $props();
  const project_id = untrack(() => id);
  let failuresOnly = $state(false);
  let offset = $derived((void failuresOnly, 0));
  let polls = $state(0);

  function list(state: JobEntry["state"][], limit: number, offset = 0) {
    const params = { path: { project_id }, query: { state, limit, offset } };
    return ok(api.GET("/api/v1/projects/{project_id}/jobs", { params }));
  }

  const jobs = following(project_id, ["jobs", "project"], () =>
    Promise.all([
      ok(api.GET("/api/v1/projects/{project_id}", at({ project_id }))),
      list(["queued", "running"], MOST_UNDER_WAY),
      list(failuresOnly ? ["failed"] : ["succeeded", "failed", "cancelled"], PAGE + 1, offset),
    ]),
  );
  const workers = tracking(() => (void polls, ok(api.GET("/api/v1/workers"))));
  const storage = tracking(() => (void polls, ok(api.GET("/api/v1/me/storage"))));

  $effect(() => {
    const timer = setInterval(() => workers.running || storage.running || (polls += 1), POLL_MS);
    return () => clearInterval(timer);
  });
</script>

{#if jobs.error || !jobs.value}
  <Unopened noun="list of jobs" error={jobs.error} />
{:else}
  {const [project, underWay, finished] = $derived(jobs.value)}
  <SettingsPage title="Jobs of {project.name}" width={1000}>
    <div class="facts">
      {#if workers.value}<Workers workers={workers.value} />{/if}
      {#if storage.value}<Storage storage={storage.value} onchange={() => (polls += 1)} />{/if}
    </div>
    <section aria-label="Under way">
      <h2>Under way</h2>
      {#if underWay.length}
        <JobTable jobs={underWay.toReversed()} />
      {:else}
        <p class="muted">Nothing is running or waiting.</p>
      {/if}
    </section>
    <section aria-label="Finished">
      <header class="row">
        <h2 class="grow">Finished</h2>
        <Segmented
          label="Jobs to show"
          bind:value={failuresOnly}
          options={[
            { value: false, label: "All" },
            { value: true, label: "Failed" },
          ]}
        />
      </header>
      {#if finished.length}
        <JobTable jobs={finished.slice(0, PAGE)} />
      {:else}
        <p class="muted">None.</p>
      {/if}
      {#if offset || finished.length > PAGE}
        <nav class="row" aria-label="Pages">
          <Button disabled={!offset} onclick={() => (offset -= PAGE)}>Newer</Button>
          <Button disabled={finished.length <= PAGE} onclick={() => (offset += PAGE)}>Older</Button>
        </nav>
      {/if}
    </section>
  </SettingsPage>
{/if}

<style>
  .facts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(280px, 1fr));
    gap: 16px;
  }

  .facts :global(section) {
    align-content: start;
  }

  h2 {
    font-size: 15px;
  }
</style>

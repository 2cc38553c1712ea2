<script lang="ts">
  import { api, type ApiError, at, ok } from "../api/client";
  import { settle, type Watch } from "../api/jobs";
  import type { Schemas } from "../api/types";
  import { tracking } from "../state/task.svelte";
  import { attempt } from "../state/toasts.svelte";
  import Button from "../ui/Button.svelte";
  import InlineName from "../ui/InlineName.svelte";
  import Notice from "../ui/Notice.svelte";
  import ProgressBar from "../ui/ProgressBar.svelte";
  import TopBar from "../ui/TopBar.svelte";
  import StudySetup from "../views/setup/StudySetup.svelte";

  const { id: table_id }: { id: string } = $props();

  const fetchTable = () => ok(api.GET("/api/v1/tables/{table_id}", at({ table_id })));
  const table = tracking((watch) => load(watch));
  const choices = $derived((table.error as ApiError | undefined)?.problem.choices ?? []);

  async function load(watch: Watch, options?: Schemas["ReadOptions-Input"]) {
    const found = await fetchTable();
    if (found.n_rows !== null) return found;
    const again = { ...at({ table_id }), body: options ?? {} };
    const job = options ? null : found.reading;
    await settle(job ?? (await ok(api.POST("/api/v1/tables/{table_id}/readings", again))), watch);
    return fetchTable();
  }

  async function rename(name: string) {
    await ok(api.PATCH("/api/v1/tables/{table_id}", { ...at({ table_id }), body: { name } }));
    table.value = { ...table.value!, name };
  }
</script>

{#if table.value}
  <TopBar title={table.value.name}>
    <InlineName
      value={table.value.name}
      label="Table name"
      onrename={async (name) => name && attempt(rename(name))}
    />
  </TopBar>
  <StudySetup table={table.value} />
{:else}
  <TopBar />
  {#if table.running || !table.error}
    <Notice busy title="Reading the table">
      <p>{table.progress?.stage ?? "Starting"}…</p>
      <ProgressBar fraction={table.progress?.fraction ?? 0} label="Reading the table" />
    </Notice>
  {:else}
    <Notice
      title={choices.length ? "How should this file be read?" : "The table cannot be opened"}
      error={table.error}
    >
      {#each choices as { label, options } (label)}
        <Button onclick={() => table.run((watch) => load(watch, options))}>{label}</Button>
      {:else}
        <a href="/"><u>Back to the project</u></a>
      {/each}
    </Notice>
  {/if}
{/if}

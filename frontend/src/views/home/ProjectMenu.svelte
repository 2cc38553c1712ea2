<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import Settings from "@lucide/svelte/icons/settings";
  import { api, at, ok } from "../../api/client";
  import type { Project } from "../../api/types";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import Confirm, { type Deletion } from "../../ui/Confirm.svelte";
  import Dialog from "../../ui/Dialog.svelte";

  interface Props {
    projects: Project[];
    project: Project | undefined;
    /** Also called after any change to the projects. */
    onchoose: (id: string) => void;
  }

  const { projects, project, onchoose }: Props = $props();
  let editing = $state<Partial<Project>>();
  let deletion = $state<Deletion>();

  async function save({ id: project_id, name = "" }: Partial<Project>) {
    const saved = await ok(
      project_id
        ? api.PATCH("/api/v1/projects/{project_id}", { ...at({ project_id }), body: { name } })
        : api.POST("/api/v1/projects", { body: { name } }),
    );
    editing = undefined;
    onchoose(saved.id);
  }

  function askToDelete({ id: project_id, name }: Project) {
    editing = undefined;
    deletion = {
      title: `Delete “${name}”?`,
      consequence: "Everything in the project goes with it.",
      perform: () =>
        ok(api.DELETE("/api/v1/projects/{project_id}", at({ project_id }))).then(() =>
          onchoose(""),
        ),
    };
  }
</script>

{#if project}
  <select
    aria-label="Project"
    value={project.id}
    onchange={(event) => onchoose(event.currentTarget.value)}
  >
    {#each projects as { id, name } (id)}<option value={id}>{name}</option>{/each}
  </select>
  <Button icon={Settings} label="Project settings" onclick={() => (editing = { ...project })} />
{/if}
<Button icon={Plus} label="New project" onclick={() => (editing = { name: "" })} />

{#if editing}
  <Dialog
    title={editing.id ? "Project settings" : "New project"}
    onclose={() => (editing = undefined)}
    onsubmit={() => attempt(save(editing!))}
  >
    <label class="field">
      <span>Name</span><input required maxlength="200" bind:value={editing.name} />
    </label>
    {#snippet footer()}
      {#if editing?.id}<Button onclick={() => askToDelete(project!)}>Delete project…</Button>{/if}
      <span class="grow"></span>
      <Button type="submit" variant="primary">{editing?.id ? "Save" : "Create"}</Button>
    {/snippet}
  </Dialog>
{/if}
<Confirm bind:deletion />

<style>
  select {
    max-width: 240px;
  }
</style>

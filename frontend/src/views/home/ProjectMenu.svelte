<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import ListChecks from "@lucide/svelte/icons/list-checks";
  import Plus from "@lucide/svelte/icons/plus";
  import Settings from "@lucide/svelte/icons/settings";
  import Users from "@lucide/svelte/icons/users";
  import { api, at, ok } from "../../api/client";
  import { download } from "../../api/transfer";
  import type { Project } from "../../api/types";
  import { session } from "../../state/session.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import Members from "./Members.svelte";
  import NewProject from "./NewProject.svelte";
  import ProjectSettings from "./ProjectSettings.svelte";

  interface Props {
    projects: Project[];
    project: Project | undefined;
    /** Also called after any change to the projects. */
    onchoose: (id: string) => void;
  }

  const { projects, project, onchoose }: Props = $props();
  let dialog = $state<"new" | "settings" | "members">();

  const onclose = () => (dialog = undefined);
  const finish = ({ id }: Project) => (onclose(), onchoose(id));

  /** A link streams to disk, but would not say why it failed. So ask first, and hang up. */
  async function exportProject({ id: project_id }: Project) {
    const request = { ...at({ project_id }), parseAs: "stream" as const };
    await (await ok(api.GET("/api/v1/projects/{project_id}/archive", request)))?.cancel();
    download(`/api/v1/projects/${project_id}/archive`);
  }
</script>

{#if project}
  <a class="row muted" href="/jobs/{project.id}"><ListChecks size={15} />Jobs</a>
  <select
    aria-label="Project"
    value={project.id}
    onchange={(event) => onchoose(event.currentTarget.value)}
  >
    {#each projects as { id, name } (id)}<option value={id}>{name}</option>{/each}
  </select>
  {#if session.lab}<Button icon={Users} label="Members" onclick={() => (dialog = "members")} />{/if}
  {#if project.role === "owner"}
    <Button icon={Settings} label="Project settings" onclick={() => (dialog = "settings")} />
  {/if}
  <Button icon={Download} label="Export project" onclick={() => attempt(exportProject(project))} />
{/if}
<Button icon={Plus} label="New project" onclick={() => (dialog = "new")} />

{#if dialog === "new"}
  <NewProject oncreate={finish} {onclose} />
{:else if dialog === "settings" && project}
  <ProjectSettings {project} onchange={() => finish(project)} {onclose} />
{:else if dialog === "members" && project}
  <Members
    {project}
    onchange={() => onchoose(project.id)}
    onleave={() => finish(project)}
    {onclose}
  />
{/if}

<style>
  a {
    flex: none;
    gap: 6px;
    margin-right: 8px;
  }

  select {
    max-width: 240px;
  }
</style>

<script lang="ts">
  import { api, ok } from "../api/client";
  import { tracking } from "../state/task.svelte";
  import Notice from "../ui/Notice.svelte";
  import TopBar from "../ui/TopBar.svelte";
  import Experiments from "../views/home/Experiments.svelte";
  import ProjectMenu from "../views/home/ProjectMenu.svelte";
  import Studies from "../views/home/Studies.svelte";

  const KEY = "tacit.project";
  let chosen = $state(localStorage.getItem(KEY));
  let changes = $state(0);

  const projects = tracking(() => (void changes, ok(api.GET("/api/v1/projects"))));
  const project = $derived(projects.value?.find(({ id }) => id === chosen) ?? projects.value?.[0]);

  function choose(id: string) {
    localStorage.setItem(KEY, (chosen = id));
    changes += 1;
  }
</script>

<TopBar>
  {#snippet tools()}
    {#if projects.value}<ProjectMenu projects={projects.value} {project} onchoose={choose} />{/if}
  {/snippet}
</TopBar>

<main class="scroll">
  {#if projects.error}
    <Notice error={projects.error} />
  {:else if project}
    <div>
      <h1>Tell an embedding what you know, and see whether the data agrees.</h1>
      {#if project.role === "viewer"}
        <p class="muted">
          You are a viewer of “{project.name}”: explore freely, as nothing you do changes it.
        </p>
      {/if}
      {#key project.id}
        <Studies {project} />
        <Experiments {project} />
      {/key}
    </div>
  {:else if projects.value}
    <Notice title="No projects yet"><p>Create one from the menu at the top right.</p></Notice>
  {:else}
    <Notice busy />
  {/if}
</main>

<style>
  main {
    display: flex;
    flex-direction: column;
  }

  div {
    display: grid;
    gap: 28px;
    width: min(1080px, 100%);
    margin: 0 auto;
    padding: clamp(12px, 4vh, 56px) 24px 48px;
  }

  h1 {
    font-size: 24px;
    font-weight: 500;
    letter-spacing: -0.01em;
  }
</style>

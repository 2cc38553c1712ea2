<script lang="ts">
  import { api, ok } from "../api/client";
  import { patiently } from "../api/patience";
  import { tracking } from "../state/task.svelte";
  import Notice from "../ui/Notice.svelte";
  import TopBar from "../ui/TopBar.svelte";
  import Contents from "../views/home/Contents.svelte";
  import ProjectMenu from "../views/home/ProjectMenu.svelte";

  const KEY = "tacit.project";
  let chosen = $state(localStorage.getItem(KEY));

  const load = () => ok(api.GET("/api/v1/projects"));
  const projects = tracking(load);
  const reload = () => projects.run(({ signal }) => patiently(load, signal));
  const project = $derived(projects.value?.find(({ id }) => id === chosen) ?? projects.value?.[0]);

  function choose(id: string) {
    localStorage.setItem(KEY, (chosen = id));
    reload();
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
      {#key project.id}<Contents {project} onchange={reload} />{/key}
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

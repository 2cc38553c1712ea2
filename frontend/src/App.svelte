<script lang="ts">
  import CorpusPage from "./pages/CorpusPage.svelte";
  import ExperimentPage from "./pages/ExperimentPage.svelte";
  import HomePage from "./pages/HomePage.svelte";
  import StudyPage from "./pages/StudyPage.svelte";
  import TablePage from "./pages/TablePage.svelte";
  import { router } from "./state/router.svelte";
  import { session } from "./state/session.svelte";
  import Toasts from "./ui/Toasts.svelte";

  const [, section, id] = $derived(router.path.split("/"));
  session.load();
</script>

<svelte:window onpopstate={() => router.sync()} onclick={(event) => router.follow(event)} />

{#key id}
  {#if section === "studies"}
    <StudyPage {id} />
  {:else if section === "tables"}
    <TablePage {id} />
  {:else if section === "experiments"}
    <ExperimentPage {id} />
  {:else if section === "corpora"}
    <CorpusPage {id} />
  {:else}
    <HomePage />
  {/if}
{/key}

<Toasts />

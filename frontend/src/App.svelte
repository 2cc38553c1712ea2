<script lang="ts">
  import AccountPage from "./pages/AccountPage.svelte";
  import CorpusPage from "./pages/CorpusPage.svelte";
  import HomePage from "./pages/HomePage.svelte";
  import InvitationPage from "./pages/InvitationPage.svelte";
  import JobsPage from "./pages/JobsPage.svelte";
  import SignInPage from "./pages/SignInPage.svelte";
  import StudyPage from "./pages/StudyPage.svelte";
  import TablePage from "./pages/TablePage.svelte";
  import UsersPage from "./pages/UsersPage.svelte";
  import { router } from "./state/router.svelte";
  import { session } from "./state/session.svelte";
  import { tracking } from "./state/task.svelte";
  import Notice from "./ui/Notice.svelte";
  import Toasts from "./ui/Toasts.svelte";
  import Unopened from "./ui/Unopened.svelte";
  import Expired from "./views/sign-in/Expired.svelte";
  import { backFromProvider } from "./views/sign-in/provider";

  backFromProvider();
  const loading = tracking(() => session.load());
  const [, section, id] = $derived(router.path.split("/"));
</script>

<svelte:window onpopstate={() => router.sync()} onclick={(event) => router.follow(event)} />

{#key id}
  {#if !loading.value}
    {#if loading.error}<Notice error={loading.error} />{/if}
  {:else if section === "invitation"}
    {#key router.visit}<InvitationPage />{/key}
  {:else if !session.me}
    <SignInPage />
  {:else if section === "studies"}
    <StudyPage {id} />
  {:else if section === "tables"}
    <TablePage {id} />
  {:else if section === "experiments"}
    <!-- A study's first picture does not wait for this page's code. -->
    {#await import("./pages/ExperimentPage.svelte")}
      <Unopened noun="experiment" error={undefined} />
    {:then { default: ExperimentPage }}
      <ExperimentPage {id} />
    {:catch}
      <Unopened
        noun="experiment"
        error={new Error("Its page did not load. Reload to try again.")}
      />
    {/await}
  {:else if section === "corpora"}
    <CorpusPage {id} />
  {:else if section === "jobs"}
    <JobsPage {id} />
  {:else if section === "account" && session.lab}
    <AccountPage />
  {:else if section === "users" && session.lab}
    <UsersPage />
  {:else}
    <HomePage />
  {/if}
{/key}

{#if session.expired}<Expired />{/if}
<Toasts />

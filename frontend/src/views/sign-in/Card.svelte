<!-- A page for someone who is not signed in yet. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import TopBar from "../../ui/TopBar.svelte";

  interface Props {
    title: string;
    onsubmit: () => void;
    children: Snippet;
  }

  const { title, onsubmit, children }: Props = $props();
</script>

<TopBar {title} />
<main class="scroll">
  <form class="stack" onsubmit={(event) => (event.preventDefault(), onsubmit())}>
    <h1>{title}</h1>
    {@render children()}
  </form>
</main>

<style>
  form {
    gap: 12px;
    width: min(360px, 100%);
    margin: 14vh auto 24px;
    padding: 24px;
    border-radius: 10px;
    background: var(--panel);
    overflow-wrap: anywhere;
  }

  h1 {
    font-size: 18px;
    font-weight: 500;
  }
</style>

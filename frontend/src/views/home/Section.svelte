<!-- One workspace on the home page: ways to start, then the work so far. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    purpose: string;
    editable: boolean;
    starts: Snippet;
    children: Snippet;
  }

  const { title, purpose, editable, starts, children }: Props = $props();
</script>

<section class="stack" aria-label={title}>
  <header class="row">
    <h2>{title}</h2>
    <p class="muted">{purpose}</p>
  </header>
  {#if editable}<div>{@render starts()}</div>{/if}
  {@render children()}
</section>

<style>
  section {
    gap: 12px;
    min-width: 0;
  }

  header {
    align-items: baseline;
    gap: 12px;
  }

  h2 {
    font-size: 16px;
  }

  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(260px, 1fr));
    gap: 12px;
    min-height: 148px;
  }
</style>

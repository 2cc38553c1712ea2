<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    tools?: Snippet;
    children: Snippet;
  }

  const { title, tools, children }: Props = $props();
</script>

<section aria-label={title}>
  <header class="row">
    <h2>{title}</h2>
    {@render tools?.()}
  </header>
  {@render children()}
</section>

<style>
  section {
    position: relative;
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    overflow: hidden;
    border-radius: 6px;
    background: var(--panel);
  }

  header {
    flex: none;
    gap: 4px;
    height: 44px;
    padding: 0 8px 0 12px;
    border-bottom: 1px solid var(--rule);
  }

  h2 {
    margin-right: 4px;
    white-space: nowrap;
  }
</style>

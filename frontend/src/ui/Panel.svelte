<script lang="ts">
  import type { Snippet } from "svelte";
  import FigureMenu from "./figure/FigureMenu.svelte";

  interface Props {
    title: string;
    /** Whether it can be downloaded as an image, and is among a finding's figures. */
    chart?: boolean;
    tools?: Snippet;
    children: Snippet;
  }

  const { title, chart = false, tools, children }: Props = $props();
</script>

<section aria-label={title} data-chart={chart ? title : undefined}>
  <header class="row">
    <h2>{title}</h2>
    {@render tools?.()}
    {#if chart}<FigureMenu />{/if}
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

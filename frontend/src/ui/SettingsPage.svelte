<!-- A page of forms and lists, each in a `section` with a heading. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import TopBar from "./TopBar.svelte";

  interface Props {
    title: string;
    width: number;
    children: Snippet;
  }

  const { title, width, children }: Props = $props();
</script>

<TopBar {title}><h1>{title}</h1></TopBar>
<main class="scroll">
  <div class="stack" style:max-width="{width}px">{@render children()}</div>
</main>

<style>
  div {
    gap: 16px;
    margin: 0 auto;
    padding: clamp(12px, 4vh, 56px) 24px 48px;
  }

  div :global(section) {
    display: grid;
    gap: 12px;
    padding: 16px;
    overflow-x: auto;
    border-radius: 8px;
    background: var(--panel);
  }

  div :global(section > h2) {
    font-size: 15px;
  }

  div :global(section > form) {
    flex-wrap: wrap;
    align-items: end;
  }
</style>

<!-- A word's neighbours in one model. Those that the other model lists too are pale. -->
<script lang="ts">
  import type { Schemas } from "../../api/types";

  interface Props {
    model: string;
    word: string;
    neighbours: Schemas["Near"][];
  }

  const { model, word, neighbours }: Props = $props();
</script>

<div>
  <h3 class="clip">{word} <span class="muted">in {model}</span></h3>
  <ol aria-label="Neighbours in {model}">
    {#each neighbours as { word, similarity, shared } (word)}
      <li class={["row", shared && "muted"]}>
        <span class="clip">{word}</span>
        <span class="grow small">{shared ? "both" : ""}</span>
        <span class={["bar", { shared }]} style:width="{Math.max(0, similarity) * 36}px"></span>
        <span class="muted small number">{similarity.toFixed(2)}</span>
      </li>
    {/each}
  </ol>
</div>

<style>
  div {
    display: flex;
    flex-direction: column;
    padding: 6px 12px;
    border-left: 1px solid var(--rule);
  }

  h3 {
    flex: none;
    padding: 2px 0 4px;
  }

  h3 span {
    font-weight: 400;
  }

  ol {
    display: grid;
    flex: 1;
    grid-auto-rows: minmax(18px, 1fr);
    max-height: 280px;
  }

  li {
    gap: 6px;
  }

  .bar {
    flex: none;
    height: 4px;
    border-radius: 2px;
    background: var(--accent);
  }

  .shared {
    background: var(--border);
  }
</style>

<script lang="ts">
  import BookOpen from "@lucide/svelte/icons/book-open";
  import Search from "@lucide/svelte/icons/search";
  import Tags from "@lucide/svelte/icons/tags";
  import { api, ok } from "../../api/client";
  import { patiently } from "../../api/patience";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { tracking } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import { count, counted, rounded } from "../../ui/format";
  import Notice from "../../ui/Notice.svelte";
  import Activations from "./Activations.svelte";
  import { lastWord } from "./completion";

  const workspace = useExperiment();
  const { comparison, inquiry } = workspace;

  const model_id = $derived(comparison.active?.id);
  /** A query that failed has no sides, and its card says why. */
  const queried = $derived(inquiry.asking.error ? lastWord(inquiry.query) : undefined);
  const word = $derived(inquiry.selected ?? inquiry.answer?.sides[0].words[0] ?? queried);
  const card = tracking(({ signal }) => {
    if (!model_id || !word) return undefined;
    const params = { path: { model_id }, query: { word } };
    const read = () => ok(api.GET("/api/v1/models/{model_id}/card", { params, signal }));
    return patiently(read, signal);
  });
</script>

{#if card.error}
  <Notice error={card.error} />
{:else if card.value}
  {const { word, count: times, rank, per_million, examples, missing } = $derived(card.value)}
  <div class="card stack scroll">
    <Activations />
    <article class="stack" aria-label="Word card">
      <header class="row">
        <h3 class="clip grow" style:color={inquiry.selected && inquiry.colourOf(word)}>{word}</h3>
        {#if inquiry.selected && inquiry.answer}
          {#if workspace.editable}
            <Button
              icon={Tags}
              label="Label this word"
              onclick={() => inquiry.openLabelDialog(word)}
            />
          {/if}
          <Button icon={Search} label="Query this word" onclick={() => inquiry.ask(word)} />
        {/if}
      </header>
      <p class="muted small">
        {counted(times, "time")}
        {#if rank}· rank {count(rank)} · {rounded(per_million)} per million{/if}
      </p>
      {#if missing}<p class="missing">{missing}</p>{/if}
      <ul>
        {#each examples as { before, word, after }, index (index)}
          <li class="muted">{before} <b>{word}</b> {after}</li>
        {/each}
      </ul>
    </article>
  </div>
{:else if card.running}
  <Notice busy />
{:else}
  <Notice icon={BookOpen} title="No word chosen">
    <p>Query or click a word to read its frequency and its sentences.</p>
  </Notice>
{/if}

<style>
  .card {
    padding: 10px 12px;
  }

  article {
    flex: none;
    gap: 2px;
  }

  header {
    gap: 0;
    height: 28px;
  }

  h3 {
    font-size: 16px;
  }

  .missing {
    color: var(--warn);
  }

  li {
    margin-top: 6px;
    padding-top: 6px;
    border-top: 1px solid var(--rule);
    font-size: 12px;
    overflow-wrap: anywhere;
  }

  b {
    color: var(--text);
    font-weight: 600;
  }
</style>

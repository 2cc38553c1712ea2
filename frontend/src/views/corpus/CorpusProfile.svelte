<!-- What was read from a corpus's files, before any model is trained on it. -->
<script lang="ts">
  import { api, at, ok } from "../../api/client";
  import type { Schemas } from "../../api/types";
  import { router } from "../../state/router.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import { count } from "../../ui/format";
  import Panel from "../../ui/Panel.svelte";
  import Popover from "../../ui/Popover.svelte";
  import ColumnChoice from "./ColumnChoice.svelte";
  import Tallies from "./Tallies.svelte";

  interface Props {
    corpus: Schemas["CorpusOut"];
    editable: boolean;
    onread: (options: Schemas["CorpusOptions-Input"]) => void;
  }

  const { corpus, editable, onread }: Props = $props();
  const profile = $derived(corpus.profile!);
  const sizes = $derived({
    Documents: corpus.n_documents!,
    Tokens: profile.n_tokens,
    "Distinct words": profile.n_words,
  });

  async function start() {
    const request = { ...at({ corpus_id: corpus.id }), body: {} };
    const { id } = await ok(api.POST("/api/v1/corpora/{corpus_id}/experiments", request));
    router.go(`/experiments/${id}`);
  }
</script>

<main>
  <Panel title="Corpus">
    {#snippet tools()}
      <span class="grow"></span>
      {#if editable && profile.columns.length > 1}
        <Popover width={420}>
          {#snippet trigger(opens)}<Button {...opens}>Columns</Button>{/snippet}
          <ColumnChoice columns={profile.columns} chosen={profile.chosen} {onread} />
        </Popover>
      {/if}
      <Button variant="primary" disabled={!editable} onclick={() => attempt(start())}>
        Start experiment
      </Button>
    {/snippet}
    <div class="content stack scroll">
      <dl class="row">
        {#each Object.entries(sizes) as [name, size] (name)}
          <div class="field grow">
            <dt>{name}</dt>
            <dd>{count(size)}</dd>
          </div>
        {/each}
      </dl>
      {#each profile.notes as note (note)}<p class="muted">{note}</p>{/each}
      {#if !profile.labels.length}
        <p class="muted">
          The documents have no labels, so models get no accuracy. Your own word labels score them.
        </p>
      {/if}
      <Tallies title="Labels" tallies={profile.labels} />
      <Tallies title="Splits" tallies={profile.splits} />
      <Tallies title="Commonest words" tallies={profile.commonest} />
    </div>
  </Panel>
  <Panel title="Tokens">
    {#snippet tools()}<span class="muted">How the first documents begin</span>{/snippet}
    <ol class="scroll">
      {#each profile.preview as tokens, document (document)}
        <li class="row">
          {#each tokens as token, position (position)}<span>{token}</span>{/each}
        </li>
      {/each}
    </ol>
  </Panel>
</main>

<style>
  main {
    display: grid;
    flex: 1;
    grid-template-columns: clamp(400px, 30vw, 520px) minmax(0, 1fr);
    gap: 8px;
    min-height: 0;
    padding: 0 8px 8px;
  }

  .content {
    gap: 12px;
    padding: 12px;
  }

  dd {
    font-size: 20px;
    font-weight: 500;
  }

  li {
    flex-wrap: wrap;
    gap: 4px;
    padding: 14px 12px;
    border-bottom: 1px solid var(--rule);
  }

  li span {
    padding: 1px 6px;
    border-radius: 4px;
    background: var(--well);
  }
</style>

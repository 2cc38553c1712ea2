<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import Lock from "@lucide/svelte/icons/lock";
  import LockOpen from "@lucide/svelte/icons/lock-open";
  import Plus from "@lucide/svelte/icons/plus";
  import Tags from "@lucide/svelte/icons/tags";
  import Trash from "@lucide/svelte/icons/trash";
  import Upload from "@lucide/svelte/icons/upload";
  import { groups } from "d3";
  import { download } from "../../api/transfer";
  import { kindColour } from "../../state/experiment/kinds";
  import type { Label } from "../../state/experiment/model";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import { count, counted } from "../../ui/format";
  import Notice from "../../ui/Notice.svelte";
  import ImportLabels from "./ImportLabels.svelte";

  const { onsuggest }: { onsuggest: () => void } = $props();
  const workspace = useExperiment();
  const { inquiry } = workspace;
  const MOST_LISTED = 300;
  let search = $state("");
  let importing = $state(false);

  const { editable } = $derived(workspace);
  const { id, triples } = $derived(workspace.experiment);
  const found = $derived.by(() => {
    const text = search.trim().toLowerCase();
    const matches = ({ anchor, word, kind }: Label) => `${anchor} ${word} ${kind}`.includes(text);
    return workspace.labels.filter(matches).reverse();
  });

  const holdOut = (label: Label) =>
    attempt(workspace.editLabel(label, { held_out: !label.held_out }));
</script>

<div class="tools row">
  <input
    class="grow"
    type="search"
    aria-label="Find a label"
    placeholder="Find"
    bind:value={search}
  />
  {#if editable}
    <Button
      variant="quiet"
      title="Label the pairs on which the leading models disagree"
      onclick={onsuggest}
    >
      Suggest
    </Button>
    <Button
      icon={Plus}
      label="Add a label"
      onclick={() => (inquiry.labelling = { anchor: inquiry.answer?.sides[0].words[0] })}
    />
    <Button icon={Upload} label="Import labels" onclick={() => (importing = true)} />
  {/if}
  <Button
    icon={Download}
    label="Export labels"
    disabled={!workspace.labels.length}
    onclick={() => download(`/api/v1/experiments/${id}/labels.tsv`)}
  />
</div>

{#if workspace.labels.length}
  <div class="scroll">
    {#each groups(found.slice(0, MOST_LISTED), (label) => label.anchor) as [anchor, labels] (anchor)}
      <div class="anchor">
        <button class="clip" title="Query “{anchor}”" onclick={() => inquiry.ask(anchor)}>
          {anchor}
        </button>
        <ul aria-label="Labels of {anchor}">
          {#each labels as label (label.id)}
            {const { word, kind, held_out } = $derived(label)}
            <li class="row">
              <button
                class="row grow"
                title={editable ? "Edit" : `Query “${word}”`}
                onclick={() => (editable ? (inquiry.labelling = label) : inquiry.ask(word))}
              >
                <span class="clip" style:color={kindColour(kind, inquiry.kinds)}>{word}</span>
                <span class="muted small clip grow">{kind}</span>
              </button>
              {#if editable}
                <Button
                  icon={held_out ? Lock : LockOpen}
                  label="Hold out {word}"
                  pressed={held_out}
                  onclick={() => holdOut(label)}
                />
                <Button
                  icon={Trash}
                  label="Delete {word}"
                  onclick={() => workspace.deleteLabel(label)}
                />
              {:else if held_out}
                <Lock size={13} color="var(--muted)" role="img" aria-label="Held out" />
              {/if}
            </li>
          {/each}
        </ul>
      </div>
    {:else}
      <p class="muted">No label matches.</p>
    {/each}
    {#if found.length > MOST_LISTED}
      <p class="muted">Search to find the other {count(found.length - MOST_LISTED)}.</p>
    {/if}
  </div>
  <p class="muted small clip" role="status">
    {count(triples.shared)} of {counted(triples.total, "triple")} scored
    {#if triples.held_out}· {count(triples.held_out)} held out{/if}
  </p>
{:else}
  <Notice icon={Tags} title="No labels yet">
    <p>Mark a synonym and an antonym of a word, and every model is scored on them.</p>
  </Notice>
{/if}

{#if importing}<ImportLabels onclose={() => (importing = false)} />{/if}

<style>
  .tools {
    gap: 2px;
    padding: 6px 8px;
  }

  .anchor {
    display: grid;
    grid-template-columns: 28% minmax(0, 1fr);
    align-items: start;
    gap: 8px;
    padding: 0 8px 0 12px;
    border-top: 1px solid var(--rule);
  }

  .anchor > button {
    font-weight: 500;
    line-height: 28px;
  }

  .anchor > button:hover,
  li > button:hover :first-child {
    text-decoration: underline;
  }

  li {
    gap: 0;
    height: 28px;
  }

  li > button {
    align-items: baseline;
    gap: 6px;
  }

  /* The row's actions wait for the pointer, except a lock that is on. */
  li:not(:hover, :focus-within) > :global(button:not(:first-child, [aria-pressed="true"])) {
    width: 0;
    opacity: 0;
  }

  p {
    flex: none;
    padding: 6px 12px;
  }
</style>

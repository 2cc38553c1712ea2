<!-- The pairs on which the leading models disagree, one at a time, for the keyboard. -->
<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import Undo from "@lucide/svelte/icons/undo-2";
  import { extent } from "d3";
  import { onMount } from "svelte";
  import { on } from "svelte/events";
  import { kindColour, kindOfKey, SCORED_KINDS } from "../../state/experiment/kinds";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Button from "../../ui/Button.svelte";
  import { count } from "../../ui/format";
  import { isTyping } from "../../ui/keys";
  import Notice from "../../ui/Notice.svelte";
  import MissingKind from "./MissingKind.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const { queue } = useExperiment();
  let skip = $state<HTMLElement>();

  const { answers, fetching } = $derived(queue);
  const pair = $derived(queue.upcoming.at(0));
  const last = $derived(answers.at(-1));
  const labelled = $derived(answers.filter(({ kind }) => kind));

  onMount(() => {
    queue.start();
    skip!.focus();
    return () => queue.fetching.stop();
  });

  /** The focus rests on Skip, so that Space gives the commonest answer. */
  function act(action: () => void) {
    action();
    skip!.focus();
  }

  function onkeydown(event: KeyboardEvent) {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const kind = kindOfKey(event);
    if (kind) act(() => queue.answer(kind));
    else if (event.key.toLowerCase() === "u") act(() => queue.undo());
    else if (event.key === "Escape") onclose();
    else return;
    // The map and the filters have uses for the same keys.
    event.stopPropagation();
  }
</script>

<div
  class="queue stack scroll"
  role="group"
  aria-label="Suggested pairs"
  tabindex="-1"
  {@attach (self) => on(self, "keydown", onkeydown)}
>
  <div class="tools row">
    <Button icon={ArrowLeft} label="Back to the labels (Esc)" onclick={onclose} />
    <span class="muted small grow clip">
      {count(labelled.length)} labelled · {count(answers.length - labelled.length)} skipped
    </span>
    <Button icon={Undo} label="Undo (U)" disabled={!last} onclick={() => act(() => queue.undo())} />
  </div>
  {#if pair}
    <p class="pair" role="status" aria-label="Pair">
      <b>{pair.anchor}</b> <span class="muted small">and</span> <b>{pair.word}</b>
    </p>
  {:else}
    <Notice busy={fetching.running} error={fetching.error}>
      {#if !fetching.running && !fetching.error}<p>{fetching.value}</p>{/if}
    </Notice>
  {/if}
  <div class="answers">
    {#each SCORED_KINDS as kind (kind)}
      <button
        style:--tone={kindColour(kind, SCORED_KINDS)}
        disabled={!pair}
        onclick={() => act(() => queue.answer(kind))}
      >
        {kind}<kbd aria-hidden="true">{kind[0]}</kbd>
      </button>
    {/each}
    <button bind:this={skip} aria-disabled={!pair} onclick={() => queue.answer()}>
      skip<kbd aria-hidden="true">Space</kbd>
    </button>
  </div>
  <div class="after stack">
    {#if last}
      <!-- Only after the answer, which the models' opinions must not steer. -->
      {const [low, high] = $derived(extent(last.pair.cosines))}
      <p class="muted small">
        “{last.pair.anchor}” and “{last.pair.word}”: {last.kind ?? "skipped"}. The leading models'
        cosines run from {low!.toFixed(2)} to {high!.toFixed(2)}.
      </p>
    {:else if pair}
      <p class="muted small">
        The leading models disagree on these words. Skip any that are neither.
      </p>
    {/if}
    {#if labelled.length}
      <MissingKind anchor={labelled.at(-1)!.pair.anchor} onadded={() => skip?.focus()} />
    {/if}
  </div>
</div>

<style>
  .queue {
    padding: 6px 12px 10px;
    outline: none;
  }

  .queue > :global([role="status"]) {
    padding: 0;
  }

  .tools {
    gap: 2px;
    margin: 0 -4px;
  }

  .pair {
    display: grid;
    flex: 1;
    place-content: center;
    font-size: 20px;
    line-height: 1.2;
    text-align: center;
    overflow-wrap: anywhere;
  }

  b {
    font-weight: 600;
  }

  .answers {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    gap: 6px;
  }

  button {
    display: grid;
    padding: 4px 0;
    border: 1px solid var(--border);
    border-radius: 6px;
    color: var(--tone, var(--text));
    font-weight: 500;
    text-align: center;
    text-transform: capitalize;
  }

  button:enabled:hover {
    background: var(--well);
  }

  [aria-disabled="true"] {
    opacity: 0.4;
  }

  kbd {
    color: var(--muted);
    font: inherit;
    font-size: 11px;
    font-weight: 400;
  }

  /* Room for all of it from the start, so that the pair never jumps. */
  .after {
    flex: none;
    justify-content: space-between;
    gap: 4px;
    min-height: 80px;
  }
</style>

<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import { onDestroy, type Snippet, untrack } from "svelte";
  import * as v from "valibot";
  import { kept, useAddress } from "../../state/address/address.svelte";
  import { finite } from "../../state/address/schemas";
  import { NEIGHBOURS } from "../../state/experiment/inquiry.svelte";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { type Task, tracking } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import { count } from "../../ui/format";
  import Notice from "../../ui/Notice.svelte";
  import Panel from "../../ui/Panel.svelte";
  import ProgressBar from "../../ui/ProgressBar.svelte";
  import Spinner from "../../ui/Spinner.svelte";
  import { atlas, ATLAS_WORDS, coarse, neighbourhood, pinned, type WordMap } from "./maps";
  import Words from "./Words.svelte";

  const { queryBox }: { queryBox: Snippet } = $props();
  const workspace = useExperiment();
  const { comparison, inquiry } = workspace;
  /** The size of the map of the vocabulary, or 0 for the map of the query. */
  const scope = kept<number>("map", v.picklist(Object.values(ATLAS_WORDS)), 0);
  const limit = $derived(scope.current);

  const whole = $derived(limit > 0);
  const vocabulary = $derived(comparison.active?.n_words ?? 0);
  const activeId = $derived(comparison.active?.id);
  const address = useAddress();
  const POINTS = v.array(v.object({ label: v.string(), x: finite, y: finite }));
  const linked = inquiry.mapZoom && address.read("layout", POINTS);
  const near: Task<WordMap> = tracking((watch) => {
    const before = untrack(() => near.value?.points);
    const asked =
      inquiry.question && neighbourhood(inquiry.question, before ?? linked ?? [], watch);
    return before || !linked ? asked : asked?.then((map) => pinned(map, linked));
  });
  const all = tracking((watch) => (whole && activeId ? atlas(activeId, limit, watch) : undefined));
  const map = $derived(whole ? all : near);
  /** A query's map stays until the next is ready, so that its words can travel there. */
  const shown = $derived(map.error || all.running ? undefined : map.value);

  // A layout depends on those before it, and only the same one gives a zoom the same words.
  address.track("layout", () =>
    inquiry.mapZoom && !whole ? coarse(near.value?.points ?? linked ?? []) : undefined,
  );
  // The model may change while the map is away, and the layout with it.
  onDestroy(() => (inquiry.mapZoom = undefined));

  function chooseScope(words: number) {
    inquiry.mapZoom = undefined;
    if (NEIGHBOURS.includes(words)) [inquiry.k, scope.current] = [words, 0];
    else scope.current = words;
  }
</script>

<Panel title="Explorer" chart={Boolean(shown)}>
  {#snippet tools()}
    {@render queryBox()}
    <select aria-label="Words shown" bind:value={() => limit || inquiry.k, chooseScope}>
      {#each NEIGHBOURS as k (k)}<option value={k}>{k} nearest</option>{/each}
      <option value={ATLAS_WORDS.quick}>Top {count(ATLAS_WORDS.quick)}</option>
      <option value={ATLAS_WORDS.most}>
        {vocabulary > ATLAS_WORDS.most ? `Top ${count(ATLAS_WORDS.most)}` : "All words"}
      </option>
    </select>
  {/snippet}
  {#if !comparison.active}
    <Notice icon={Search} title="No words to explore yet">
      <p>They appear when the first model is ready.</p>
    </Notice>
  {:else if map.error && !map.running}
    <Notice title="No map of {whole ? 'the vocabulary' : `“${inquiry.query}”`}" error={map.error} />
  {:else if shown}
    {#key whole}<Words points={shown.points} />{/key}
  {:else if map.running}
    <Notice
      busy
      title={whole ? `Laying out ${count(Math.min(limit, vocabulary))} words` : undefined}
    >
      {#if map.progress}<ProgressBar fraction={map.progress.fraction} label="Laying out" />{/if}
    </Notice>
  {:else}
    <Notice icon={Search} title="Query a word">
      <p>Type a word, two words to see them side by side, or arithmetic: king -man woman.</p>
    </Notice>
  {/if}
  {#if comparison.active}
    <footer class="row small muted" aria-busy={map.running}>
      <span class="swatch"></span>
      <b class="clip" title="The active model">{comparison.active.name}</b>
      {#if map.running}<Spinner size={11} />{/if}
      <span class="grow clip">
        {#if shown?.unknown.length}
          lacks {shown.unknown.join(", ")}
        {:else if shown && workspace.editable}
          <span class="pointer screen-only">
            Point at a word, and press S for a synonym or A for an antonym.
          </span>
        {/if}
        <span id="map-keys" class="screen-only">
          Arrows pick a word{workspace.editable ? ", S and A label it" : ""}. Shift pans, + and −
          zoom.
        </span>
      </span>
      {#if inquiry.highlighted.size}
        <Button variant="quiet" screenOnly onclick={() => inquiry.highlighted.clear()}>
          Clear highlights
        </Button>
      {/if}
    </footer>
  {/if}
</Panel>

<style>
  select {
    flex: none;
  }

  footer {
    flex: none;
    gap: 6px;
    height: 28px;
    padding-left: 12px;
  }

  b {
    max-width: 45%;
    color: var(--text);
    font-weight: 500;
  }

  :global(section:has([role="application"]:focus-visible)) .pointer,
  :global(section:not(:has([role="application"]:focus-visible))) #map-keys {
    display: none;
  }

  .swatch {
    height: 3px;
    background: var(--focus);
  }
</style>

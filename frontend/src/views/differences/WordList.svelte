<!-- The words that differ, walked with the arrow keys. Enter queries one. -->
<script lang="ts">
  import type { Schemas } from "../../api/types";
  import { useExperiment } from "../../state/experiment/workspace.svelte";

  let { words, chosen = $bindable() }: { words: Schemas["Difference"][]; chosen: string } =
    $props();
  const { inquiry } = useExperiment();
  const id = $props.id();
  const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

  const place = $derived(words.findIndex(({ word }) => word === chosen));
  $effect(() => document.getElementById(`${id}-${place}`)?.scrollIntoView({ block: "nearest" }));

  function onkeydown(event: KeyboardEvent) {
    if (event.key in STEPS) chosen = words[place + STEPS[event.key]]?.word ?? chosen;
    else if (event.key === "Enter") inquiry.ask(chosen);
    else return;
    event.preventDefault();
  }
</script>

<ul
  class="scroll screen-only"
  role="listbox"
  tabindex="0"
  aria-label="Words that differ"
  aria-activedescendant="{id}-{place}"
  {onkeydown}
  ondblclick={() => inquiry.ask(chosen)}
>
  {#each words as { word, score, unusual }, index (word)}
    <li
      id="{id}-{index}"
      class="row"
      role="option"
      aria-selected={index === place}
      title="{score.toFixed(1)} standard deviations above words as frequent{unusual
        ? ', which is beyond chance'
        : ''}. Double-click or press Enter to query it."
      onpointerdown={() => (chosen = word)}
    >
      <span class={["clip grow", { unusual }]}>{word}</span>
      <span class="muted small number">{score.toFixed(1)}σ</span>
    </li>
  {/each}
</ul>

<style>
  ul {
    padding: 4px;
    user-select: none;
  }

  li {
    padding: 3px 8px;
    border-radius: 4px;
    cursor: pointer;
  }

  li:hover {
    background: var(--well);
  }

  li[aria-selected="true"] {
    background: color-mix(in srgb, var(--accent) 16%, var(--panel));
  }

  .unusual {
    font-weight: 700;
  }
</style>

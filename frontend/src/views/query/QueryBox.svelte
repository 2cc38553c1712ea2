<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import { api, ok } from "../../api/client";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { tracking } from "../../state/task.svelte";
  import { completed, lastWord } from "./completion";

  const { comparison, inquiry } = useExperiment();
  const id = $props.id();
  let text = $derived(inquiry.query);
  let typing = $state(false);
  let chosen = $state(-1);

  const model_id = $derived(comparison.active?.id);
  const completions = tracking(({ signal }) => {
    const prefix = lastWord(text).slice(0, 200);
    if (!typing || !prefix || !model_id) return undefined;
    const params = { path: { model_id }, query: { prefix } };
    return ok(api.GET("/api/v1/models/{model_id}/completions", { params, signal }));
  });
  const words = $derived(completions.value ?? []);

  function submit(word?: string) {
    if (word) text = completed(text, word);
    [typing, chosen] = [false, -1];
    inquiry.ask(text);
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") chosen = Math.min(chosen + 1, words.length - 1);
    else if (event.key === "ArrowUp") chosen = Math.max(chosen - 1, -1);
    else if (event.key === "Escape") typing = false;
    else if (event.key === "Tab" && words[chosen]) text = `${completed(text, words[chosen])} `;
    else if (event.key === "Enter") {
      submit(words[chosen]);
      // The next keys label words.
      event.currentTarget.blur();
    } else return;
    event.preventDefault();
  }
</script>

<div class="grow">
  <Search size={14} color="var(--muted)" aria-hidden="true" />
  <input
    role="combobox"
    aria-label="Query"
    aria-controls={id}
    aria-expanded={words.length > 0}
    aria-activedescendant={words[chosen] && `${id}-${chosen}`}
    placeholder="A word, two words, or king -man woman"
    autocomplete="off"
    spellcheck="false"
    disabled={!model_id}
    bind:value={text}
    oninput={() => ([typing, chosen] = [true, -1])}
    onblur={() => (typing = false)}
    {onkeydown}
  />
  <ul {id} role="listbox" aria-label="Completions" hidden={!words.length}>
    {#each words as word, index (word)}
      <li
        id="{id}-{index}"
        class="clip"
        role="option"
        aria-selected={index === chosen}
        onpointerdown={() => submit(word)}
      >
        {word}
      </li>
    {/each}
  </ul>
</div>

<style>
  div {
    position: relative;
  }

  div > :global(svg) {
    position: absolute;
    top: 7px;
    left: 8px;
  }

  input[role="combobox"] {
    width: 100%;
    padding-left: 28px;
  }

  ul {
    position: absolute;
    z-index: 5;
    width: min(260px, 100%);
    margin-top: 4px;
    padding: 4px;
    border-radius: 8px;
    background: var(--raised);
    box-shadow: var(--shadow);
  }

  li {
    padding: 3px 24px;
    border-radius: 4px;
    cursor: pointer;
  }

  li:is(:hover, [aria-selected="true"]) {
    background: color-mix(in srgb, var(--accent) 16%, transparent);
  }
</style>

<script lang="ts">
  import { useStudy } from "../../state/study.svelte";
  import ClassName from "../../ui/ClassName.svelte";
  import { count } from "../../ui/format";
  import { gradient } from "../../ui/palette";
  import type { Colouring } from "./colouring";

  const { colouring }: { colouring: Colouring } = $props();
  const workspace = useStudy();
  const { codes, entries, scale } = $derived(colouring);

  function selectEntry(code: number, { shiftKey: add }: MouseEvent) {
    workspace.select(
      workspace.rows.filter((row) => codes[row] === code),
      { add },
    );
  }
</script>

<ul class="small" aria-label="Colours">
  {#if scale}
    <li class="row scale">
      {scale.low}
      <span style:background={gradient((at) => entries[Math.round(at * (scale.steps - 1))].colour)}
      ></span>
      {scale.high}
    </li>
  {/if}
  {#each entries as entry, code (code)}
    {#if entry.count && code >= (scale?.steps ?? 0)}
      <li>
        <button
          class="row"
          title="Select these rows; Shift adds them"
          disabled={Boolean(workspace.sketch)}
          onclick={(event) => selectEntry(code, event)}
        >
          <span class="swatch" style:background={entry.colour}></span>
          <ClassName name={entry.label} />
          <!-- A sketch's counts are only the sample's. -->
          {#if !workspace.sketch}<span class="muted">{count(entry.count)}</span>{/if}
        </button>
      </li>
    {/if}
  {/each}
</ul>

<style>
  ul {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    justify-content: center;
    max-height: 68px;
    margin: 0 8px 6px;
    overflow: auto;
  }

  button,
  .scale {
    gap: 6px;
    max-width: 264px;
    height: 22px;
    padding: 0 6px;
    border-radius: 4px;
  }

  button:disabled {
    opacity: 1;
  }

  button:enabled:hover {
    background: var(--well);
  }

  .scale {
    max-width: none;
  }

  .scale span {
    width: 140px;
    height: 8px;
    border-radius: 2px;
  }
</style>

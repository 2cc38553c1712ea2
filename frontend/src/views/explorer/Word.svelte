<!-- One word on the map: its dot, its label, and the buttons that label it. -->
<script lang="ts">
  import { kindColour, SCORED_KINDS } from "../../state/experiment/kinds";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { type Box, nearestEdge } from "./placement";
  import { fontOf, idOf, type Standing } from "./standing";

  interface Props {
    word: string;
    x: number;
    y: number;
    standing: Standing;
    /** Without room for a box, the label shows only while the word is pointed at. */
    box: Box | undefined;
  }

  const { word, x, y, standing, box }: Props = $props();
  const workspace = useExperiment();
  const { inquiry } = workspace;
  const ADJACENT = 8;
  let pointedAt = $state(false);

  const hovered = $derived(inquiry.hovered === word);
  const highlighted = $derived(inquiry.highlighted.has(word));
  const [left, top] = $derived(box ? [box.x - x, box.y - y] : [4, -8]);
  const edge = $derived(box ? nearestEdge(box, x, y) : { x, y });

  function point(on: boolean) {
    pointedAt = on;
    inquiry.hovered = on ? word : undefined;
  }
</script>

<div
  role="presentation"
  class={["word", { hovered, highlighted }]}
  style:translate="{x}px {y}px"
  style:--tone={standing === "query" ? "var(--query)" : inquiry.colourOf(word)}
  onpointerenter={() => point(true)}
  onpointerleave={() => point(false)}
>
  {#if Math.hypot(edge.x - x, edge.y - y) > ADJACENT}
    <svg aria-hidden="true"><line x2={edge.x - x} y2={edge.y - y} /></svg>
  {/if}
  <i class={[!box && "nameless"]} data-word={word}></i>
  {#if box || hovered}
    <div class="label" style:translate="{left}px {top}px">
      <button
        id={idOf(word)}
        class="name"
        tabindex="-1"
        aria-pressed={highlighted}
        style:font={fontOf(standing)}
        style:line-height="{box?.height ?? 15}px"
        onclick={() =>
          standing === "query" ? (inquiry.selected = undefined) : inquiry.toggle(word)}
        onfocus={() => (inquiry.hovered = word)}
        onblur={() => hovered && !pointedAt && point(false)}
        ondblclick={() => inquiry.ask(word)}
      >
        {word}
      </button>
      {#if pointedAt && standing !== "query" && inquiry.answer && workspace.editable}
        <div class={["kinds", y + top < 24 && "below"]}>
          {#each SCORED_KINDS as kind (kind)}
            <button
              tabindex="-1"
              aria-label="Label {word} as {kind}"
              aria-pressed={inquiry.labelOf(word)?.kind === kind}
              title="{kind} ({kind[0].toUpperCase()})"
              style:--tone={kindColour(kind, SCORED_KINDS)}
              onclick={() => inquiry.quickLabel(word, kind)}
            >
              {kind[0].toUpperCase()}
            </button>
          {/each}
        </div>
      {/if}
    </div>
  {/if}
</div>

<style>
  .word,
  .label {
    position: absolute;
    transition: var(--travel) ease-in-out;
    transition-property: translate, opacity;
  }

  @starting-style {
    .word {
      opacity: 0;
    }
  }

  .hovered {
    z-index: 1;
  }

  svg {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: visible;
    stroke: var(--tone, var(--border));
    pointer-events: none;
  }

  i {
    position: absolute;
    padding: 3px;
    border-radius: 50%;
    background: var(--tone, var(--rest));
    translate: -50% -50%;
  }

  .nameless {
    scale: 0.6;
  }

  .name {
    display: block;
    padding: 0 3px;
    border-radius: 4px;
    color: var(--tone, var(--text));
    white-space: nowrap;
  }

  .hovered .name {
    background: var(--panel);
    box-shadow: 0 0 0 1px var(--text);
  }

  .highlighted .name {
    background: color-mix(in srgb, var(--accent) 20%, var(--panel));
  }

  .kinds {
    position: absolute;
    bottom: 100%;
    display: flex;
    gap: 2px;
    padding: 2px 0;
  }

  .below {
    inset: 100% auto auto 0;
  }

  .kinds button {
    width: 20px;
    border: 1px solid var(--tone);
    border-radius: 4px;
    background: var(--raised);
    color: var(--tone);
    font-size: 11px;
    font-weight: 700;
    text-align: center;
  }

  .kinds button:is(:hover, [aria-pressed="true"]) {
    background: var(--tone);
    color: var(--panel);
  }
</style>

<!-- The rows whose features fit another class, worst first. -->
<script lang="ts">
  import ArrowRight from "@lucide/svelte/icons/arrow-right";
  import { excerpt } from "../../api/arrow";
  import { patiently } from "../../api/patience";
  import { nodeOf } from "../../state/picture";
  import type { Counterexamples } from "../../state/questions.svelte";
  import { useStudy } from "../../state/study.svelte";
  import { tracking } from "../../state/task.svelte";
  import ClassName from "../../ui/ClassName.svelte";
  import { classColour } from "../../ui/palette";

  const { found }: { found: Counterexamples } = $props();
  const workspace = useStudy();
  const { table } = workspace;
  const identifier = table.columns.find(({ role }) => role === "identifier")?.name;

  const names = tracking(({ signal }) => {
    if (!identifier) return undefined;
    const rows = found.rows.map(({ row }) => row);
    return patiently(() => excerpt(table.id, { rows, columns: [identifier] }), signal).then(
      ({ children: [cells] }) => new Map(rows.map((row, index) => [row, cells.at(index)])),
    );
  });
  const listed = $derived(found.rows.filter(({ row }) => workspace.matches.value?.[row] ?? true));

  /** The list is one stop for Tab, and the arrow keys move within it. */
  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const { nextElementSibling, previousElementSibling } = event.currentTarget.parentElement!;
    const next = { ArrowDown: nextElementSibling, ArrowUp: previousElementSibling }[event.key];
    if (next) event.preventDefault();
    next?.querySelector("button")!.focus();
  }
</script>

{#snippet label(id: number)}
  {const { name, colour } = $derived(nodeOf(found.study, id)!)}
  <span class="swatch" style:background={classColour(colour)}></span>
  <ClassName {name} />
{/snippet}

<div class="scroll">
  <p class="muted small">
    {[found.summary, ...found.notes!].join(" ")} Medians: that class against their own.
  </p>
  <ol aria-label="Counterexamples" onpointerleave={() => (workspace.hoveredRow = null)}>
    {#each listed as { row, node, fits, reasons }, index (row)}
      {const why = $derived(reasons.map(({ text }) => text))}
      <li>
        <button
          class={{ highlighted: row === workspace.hoveredRow }}
          tabindex={index ? -1 : 0}
          onclick={({ shiftKey: add }) => workspace.select([row], { add })}
          onpointerenter={() => (workspace.hoveredRow = row)}
          onfocus={() => (workspace.hoveredRow = row)}
          onblur={() => (workspace.hoveredRow = null)}
          {onkeydown}
        >
          <span class="name clip">{names.value?.get(row) ?? `Row ${row}`}</span>
          <span class="row">
            {@render label(node)}
            <ArrowRight size={13} role="img" aria-label="fits" />
            {@render label(fits)}
          </span>
          <span class="muted small clip" title={why.join("\n")}>{why.join(" · ")}</span>
        </button>
      </li>
    {/each}
  </ol>
</div>

<style>
  p {
    padding: 4px 12px;
    border-bottom: 1px solid var(--rule);
  }

  button {
    display: grid;
    grid-template-columns: 84px minmax(0, 1fr);
    column-gap: 8px;
    width: 100%;
    padding: 3px 12px;
    border-bottom: 1px solid var(--rule);
    font-size: 12px;
  }

  .highlighted {
    background: var(--well);
  }

  .name {
    grid-row: span 2;
    font-weight: 500;
  }

  .row {
    gap: 5px;
  }
</style>

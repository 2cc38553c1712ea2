<script lang="ts">
  import { classOf, nodeOf, type Picture } from "../../state/picture";
  import { useStudy } from "../../state/study.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import ClassName from "../../ui/ClassName.svelte";
  import { counted } from "../../ui/format";
  import { classColour } from "../../ui/palette";
  import Tooltip from "../../ui/Tooltip.svelte";
  import type { Point } from "./geometry";

  const { row, picture, at }: { row: number; picture: Picture; at: Point } = $props();
  const workspace = useStudy();
  const { columns, questions } = $derived(workspace);

  const node = $derived(classOf(picture, row));
  const trust = $derived(questions.trust.value);
  const counterexample = $derived(questions.flagged.get(row));
  // A long card would hide the lines to the neighbours.
  const lines = $derived(trust ? 1 : counterexample ? 8 : 16);

  $effect(() => void attempt(workspace.cells.load([row])));
</script>

<Tooltip x={at[0]} y={at[1]}>
  <p class="row">
    <span class="swatch" style:background={classColour(node?.colour ?? 0)}></span>
    <b class="grow"><ClassName name={node?.name ?? ""} /></b>
    <span class="muted">row {row}</span>
  </p>
  {#if trust && trust.shares[row] >= 0}
    <p>
      {Math.round(trust.shares[row] * trust.neighbours)} of {trust.neighbours} true neighbours are near
    </p>
  {/if}
  {#if counterexample}
    <p class="clip">Fits <b>{nodeOf(picture.study, counterexample.fits)?.name}</b> better:</p>
    {#each counterexample.reasons as { text } (text)}<p class="muted small">{text}</p>{/each}
  {/if}
  <dl>
    {#each columns.slice(0, lines) as { name } (name)}
      <dt class="muted clip">{name}</dt>
      <dd class="number clip">{workspace.cells.text(row, name) || "–"}</dd>
    {/each}
  </dl>
  {#if columns.length > lines && !trust}
    <p class="muted small">and {counted(columns.length - lines, "more column")}</p>
  {/if}
</Tooltip>

<style>
  b {
    font-weight: 600;
  }

  dl {
    display: grid;
    grid-template-columns: auto auto;
    column-gap: 16px;
    min-width: 180px;
    margin-top: 4px;
  }
</style>

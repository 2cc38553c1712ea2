<script lang="ts">
  import { bisectLeft } from "d3";
  import type { Picture } from "../../state/picture";
  import { useStudy } from "../../state/study.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import { counted } from "../../ui/format";
  import { classColour } from "../../ui/palette";
  import Tooltip from "../../ui/Tooltip.svelte";
  import type { Point } from "./geometry";

  const { row, picture, at }: { row: number; picture: Picture; at: Point } = $props();
  const workspace = useStudy();
  const MOST_LINES = 16;

  const nodeId = $derived(picture.nodes[bisectLeft(picture.rows, row)]);
  const node = $derived(picture.study.nodes.find(({ id }) => id === nodeId));
  const { columns } = $derived(workspace);

  $effect(() => void attempt(workspace.cells.load([row])));
</script>

<Tooltip x={at[0]} y={at[1]}>
  <p class="row">
    <span class="swatch" style:background={classColour(node?.colour ?? 0)}></span>
    <b class="grow clip">{node?.name}</b>
    <span class="muted">row {row}</span>
  </p>
  <dl>
    {#each columns.slice(0, MOST_LINES) as { name } (name)}
      <dt class="muted clip">{name}</dt>
      <dd class="number clip">{workspace.cells.text(row, name) || "–"}</dd>
    {/each}
  </dl>
  {#if columns.length > MOST_LINES}
    <p class="muted small">and {counted(columns.length - MOST_LINES, "more column")}</p>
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

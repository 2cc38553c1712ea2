<!-- SVG over single points: counterexamples, the hovered row and its true neighbours. -->
<script lang="ts">
  import { useStudy } from "../../state/study.svelte";
  import type { Point } from "./geometry";

  interface Props {
    /** Undefined for a row that is not in the picture. */
    placeOf: (row: number) => Point | undefined;
    radius: number;
  }

  const { placeOf, radius }: Props = $props();
  const workspace = useStudy();
  const { flagged, trueNeighbours } = $derived(workspace.questions);

  const hovered = $derived(
    workspace.hoveredRow === null ? undefined : placeOf(workspace.hoveredRow),
  );
  const neighbours = $derived(
    trueNeighbours.value?.row === workspace.hoveredRow ? trueNeighbours.value.rows : [],
  );
</script>

{#snippet ring(row: number, kind: string, gap: number)}
  {const at = $derived(placeOf(row))}
  {#if at}<circle class={kind} cx={at[0]} cy={at[1]} r={radius + gap} />{/if}
{/snippet}

{#each flagged.keys() as row (row)}{@render ring(row, "counterexample", 1.5)}{/each}
{#if hovered}
  {#each neighbours as row (row)}
    <path d="M{hovered}L{placeOf(row) ?? hovered}" />
    {@render ring(row, "neighbour", 1)}
  {/each}
  {@render ring(workspace.hoveredRow!, "hovered", flagged.size ? 5 : 3)}
{/if}

<style>
  circle,
  path {
    stroke: var(--text);
  }

  path {
    stroke-opacity: 0.55;
  }

  .hovered {
    stroke-width: 2;
  }
</style>

<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronUp from "@lucide/svelte/icons/chevron-up";
  import CircleDot from "@lucide/svelte/icons/circle-dot";
  import * as v from "valibot";
  import { columnValues } from "../../api/arrow";
  import { kept } from "../../state/address/address.svelte";
  import { classOf } from "../../state/picture";
  import { A, B, membersOf } from "../../state/selection";
  import { useStudy } from "../../state/study.svelte";
  import { tracking } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import { count, counted } from "../../ui/format";
  import Notice from "../../ui/Notice.svelte";
  import { classColour } from "../../ui/palette";
  import Panel from "../../ui/Panel.svelte";
  import RowGrid from "../../ui/RowGrid.svelte";
  import Counterexamples from "./Counterexamples.svelte";

  let { open = $bindable() }: { open: boolean } = $props();
  const workspace = useStudy();
  const { table, matches, picture, questions } = workspace;
  const { counterexamples } = questions;

  const column = v.picklist(table.columns.map(({ name }) => name));
  const sorting = kept(
    "sort",
    v.optional(v.object({ column, descending: v.boolean() })),
    undefined,
  );
  const sort = $derived(sorting.current);
  const sortValues = tracking(() => sort && columnValues(table.id, sort.column));

  // All the rows are sorted once, so that a new selection or search only has to sift them.
  const ordered = $derived.by(() => {
    const [values, sign] = [sortValues.value, sort?.descending ? -1 : 1];
    if (!values) return workspace.rows;
    return workspace.rows.toSorted((first, second) => {
      const one = values[first];
      const other = values[second];
      if (one === null || other === null) return Number(one === null) - Number(other === null);
      return one < other ? -sign : one > other ? sign : 0;
    });
  });
  const selected = $derived(workspace.rowsA.length + workspace.rowsB.length > 0);
  const listed = $derived.by(() => {
    const { selection, rowsA, rowsB } = workspace;
    if (matches.value) return membersOf(matches.value, A, ordered);
    if (!selected) return ordered;
    return sortValues.value || rowsB.length ? membersOf(selection, A | B, ordered) : rowsA;
  });

  function cycleSort(column: string) {
    if (sort?.column !== column) sorting.current = { column, descending: false };
    else sorting.current = sort.descending ? undefined : { column, descending: true };
  }

  function toggleCounterexamples() {
    questions.showCounterexamples = !questions.showCounterexamples;
    open ||= questions.showCounterexamples;
  }
</script>

{#snippet lead(row: number)}
  {const { name, colour } = $derived(classOf(picture.value!, row)!)}
  {const group = $derived(workspace.selection[row])}
  <span class="swatch" style:background={classColour(colour)} title={name}></span>
  <span class="muted grow">{row}</span>
  {#if group}<b class={{ b: group === B }}>{group === A ? "A" : "B"}</b>{/if}
{/snippet}

<Panel title="Rows">
  {#snippet tools()}
    <span class="muted grow clip" role="status">
      {#if picture.value}
        {count(listed.length)} of {count(workspace.rows.length)}
        {matches.value ? "found" : selected ? "selected" : ""}
      {/if}
    </span>
    {#if matches.value && listed.length}
      <Button onclick={() => (workspace.select(listed), (workspace.search = ""))}>
        Select as {workspace.group === A ? "A" : "B"}
      </Button>
    {/if}
    {const found = $derived(counterexamples.value?.found)}
    {#if questions.showCounterexamples || (questions.hasRule && found !== 0 && !matches.value)}
      <Button
        icon={CircleDot}
        variant="quiet"
        title="Rows whose features fit another class than their own"
        pressed={questions.showCounterexamples}
        onclick={toggleCounterexamples}
      >
        {found ? counted(found, "counterexample") : "Counterexamples"}
      </Button>
    {/if}
    <input
      type="search"
      placeholder="Search rows"
      aria-label="Search rows"
      maxlength="200"
      bind:value={workspace.search}
    />
    <Button
      icon={open ? ChevronDown : ChevronUp}
      label={open ? "Hide the rows" : "Show the rows"}
      onclick={() => (open = !open)}
    />
  {/snippet}
  {#if matches.error}
    <Notice error={matches.error} />
  {:else if matches.value && !listed.length}
    <Notice>
      <p>No row in the picture has “{workspace.search}” in a text or category cell.</p>
    </Notice>
  {:else if open && questions.showCounterexamples}
    {const error = $derived(counterexamples.error ?? picture.error ?? workspace.evidence.error)}
    {#if counterexamples.value?.found}
      <Counterexamples found={counterexamples.value} />
    {:else if counterexamples.value}
      <Notice><p>{counterexamples.value.summary}</p></Notice>
    {:else}
      <Notice busy {error} />
    {/if}
  {:else if open && picture.value}
    <RowGrid
      cells={workspace.cells}
      rows={listed}
      columns={workspace.columns}
      lead={{ title: "Row", width: 104, cell: lead }}
      {sort}
      highlighted={workspace.hoveredRow}
      onsort={cycleSort}
      onhover={(row) => (workspace.hoveredRow = row)}
    />
  {:else if open && workspace.sketch && picture.running}
    <Notice><p>The rows are listed once all are placed.</p></Notice>
  {/if}
</Panel>

<style>
  input {
    width: clamp(112px, 9vw, 180px);
  }

  b {
    color: var(--group-a);
    font-weight: 600;
  }

  .b {
    color: var(--group-b);
  }
</style>

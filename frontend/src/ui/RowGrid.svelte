<!-- Any number of rows and columns. Only the cells in sight are loaded and drawn. -->
<script lang="ts">
  import { range } from "d3";
  import type { Snippet } from "svelte";
  import type { Column } from "../api/types";
  import type { CellCache } from "../state/cells.svelte";
  import { attempt } from "../state/toasts.svelte";

  interface Props {
    cells: CellCache;
    rows: ArrayLike<number>;
    columns: Column[];
    /** The first column, which stays in sight: its heading, width and content. */
    lead: { title: string; width: number; cell: Snippet<[row: number]> };
    sort?: { column: string; descending: boolean };
    highlighted?: number | null;
    onsort?: (column: string) => void;
    onhover?: (row: number | null) => void;
  }

  const { cells, rows, columns, lead, sort, highlighted, onsort, onhover }: Props = $props();

  const [ROW, CELL] = [26, 120];
  /** Browsers cap an element's height. Past this, a pixel of scrolling stands for several. */
  const TALLEST = 4_000_000;

  let scroller: HTMLElement;
  let [scrolled, left, width, height] = $state([0, 0, 0, 0]);
  /** How far down the rows the window is, in pixels. */
  let top = $state(0);
  /** The position of the row that the keys have reached. */
  let cursor = $state(-1);

  const length = $derived((rows.length + 1) * ROW);
  const squeeze = $derived(Math.max(1, (length - height) / (TALLEST - height)));

  const span = (offset: number, size: number, step: number, total: number) =>
    range(Math.floor(offset / step), Math.min(total, Math.ceil((offset + size) / step)));
  const shownRows = $derived(span(top, height, ROW, rows.length));
  const shownColumns = $derived(span(left, width, CELL, columns.length));

  $effect(() => void attempt(cells.load(shownRows.map((index) => rows[index]))));
  $effect(() => {
    void rows;
    scroller.scrollTop = scrolled = top = 0;
    cursor = -1;
  });

  function moveTo(wanted: number) {
    top = Math.max(0, Math.min(length - height, wanted));
    scroller.scrollTop = top / squeeze;
    scrolled = scroller.scrollTop;
  }

  function onscroll() {
    // A move of our own is finer than the scroll bar can tell.
    if (scroller.scrollTop !== scrolled) top = (scrolled = scroller.scrollTop) * squeeze;
    left = scroller.scrollLeft;
  }

  /** Left to the browser, each notch of the wheel would skip rows. */
  function onwheel(event: WheelEvent) {
    if (event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    scroller.scrollLeft += event.deltaX;
    moveTo(top + event.deltaY);
  }

  function onkeydown(event: KeyboardEvent) {
    const page = Math.max(1, Math.floor(height / ROW) - 1);
    const from = shownRows.includes(cursor) ? cursor : shownRows[0] - 1;
    const wanted = {
      ArrowDown: from + 1,
      ArrowUp: from - 1,
      PageDown: from + page,
      PageUp: from - page,
      Home: 0,
      End: rows.length,
    }[event.key];
    if (wanted === undefined || !rows.length) return;
    event.preventDefault();
    cursor = Math.max(0, Math.min(rows.length - 1, wanted));
    moveTo(Math.max((cursor + 2) * ROW - height, Math.min(top, cursor * ROW)));
    onhover?.(rows[cursor]);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (it scrolls) -->
<div
  tabindex="0"
  {onkeydown}
  onblur={() => onhover?.(null)}
  class="scroll"
  role="table"
  aria-label="Rows"
  aria-rowcount={rows.length}
  bind:clientWidth={width}
  bind:clientHeight={height}
  bind:this={scroller}
  {onscroll}
  onwheel={squeeze > 1 ? onwheel : undefined}
  onpointerleave={() => onhover?.(null)}
  style:--row="{ROW}px"
  style:--cell="{CELL}px"
>
  <div
    class="sheet"
    style:width="{lead.width + columns.length * CELL}px"
    style:height="{Math.min(length, TALLEST)}px"
  >
    <div role="row" class="heading">
      <span role="columnheader" class="lead" style:width="{lead.width}px">{lead.title}</span>
      {#each shownColumns as index (index)}
        {const { name, type } = $derived(columns[index])}
        <span role="columnheader" style:left="{lead.width + index * CELL}px" title={name}>
          <button class={["clip", type]} disabled={!onsort} onclick={() => onsort?.(name)}>
            {sort?.column === name ? (sort.descending ? "↓ " : "↑ ") : ""}{name}
          </button>
        </span>
      {/each}
    </div>
    {#each shownRows as position (position)}
      {const row = $derived(rows[position])}
      <div
        role="row"
        tabindex="-1"
        class={{ highlighted: onhover ? row === highlighted : position === cursor }}
        style:top="{(position + 1) * ROW - top + scrolled}px"
        onpointerenter={() => onhover?.(row)}
      >
        <span role="rowheader" class="lead row" style:width="{lead.width}px">
          {@render lead.cell(row)}
        </span>
        {#each shownColumns as index (index)}
          {const { name, type } = $derived(columns[index])}
          {const text = $derived(cells.text(row, name))}
          <span role="cell" class={["clip", type]} style:left="{lead.width + index * CELL}px">
            {#if text === ""}<i class="muted" title="Missing">–</i>{:else}{text}{/if}
          </span>
        {/each}
      </div>
    {/each}
  </div>
</div>

<style>
  .sheet {
    position: relative;
    min-width: 100%;
    overflow: clip;
    font-size: 12px;
    line-height: var(--row);
  }

  [role="row"] {
    position: absolute;
    width: 100%;
    height: var(--row);
    border-bottom: 1px solid var(--rule);
    background: var(--panel);
  }

  [role="row"]:hover,
  .highlighted {
    background: var(--well);
  }

  [role="row"].heading {
    position: sticky;
    top: 0;
    z-index: 2;
    background: var(--well);
    color: var(--muted);
    font-weight: 500;
  }

  span {
    position: absolute;
    top: 0;
    width: var(--cell);
    height: 100%;
    padding: 0 8px;
  }

  .lead {
    position: sticky;
    left: 0;
    z-index: 1;
    display: flex;
    padding-left: 12px;
    background: inherit;
  }

  button,
  button:disabled {
    width: 100%;
    opacity: 1;
    vertical-align: top;
  }

  button.number {
    text-align: right;
  }
</style>

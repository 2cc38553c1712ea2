import { SvelteMap } from "svelte/reactivity";
import { type Cell, excerpt } from "../api/arrow";
import type { Table } from "../api/types";
import { formatCell } from "../ui/format";

const MAX_ROWS = 2000;

/** The cells of the rows that have been on screen lately. */
export class CellCache {
  #table: Table;
  #positions: ReadonlyMap<string, number>;
  #rows = new SvelteMap<number, Cell[]>();
  #wanted: number[] = [];
  #loading = false;

  constructor(table: Table) {
    this.#table = table;
    this.#positions = new SvelteMap(table.columns.map(({ name }, index) => [name, index]));
  }

  /** A cell as text, or undefined until its row has been loaded. */
  text(row: number, column: string): string | undefined {
    const position = this.#positions.get(column)!;
    const cells = this.#rows.get(row);
    return cells && formatCell(cells[position], this.#table.columns[position].type);
  }

  /** While one request runs, only the newest waits, so fast scrolling asks for little. */
  async load(rows: number[]): Promise<void> {
    this.#wanted = rows;
    if (this.#loading) return;
    this.#loading = true;
    try {
      // Yielding first keeps a caller's effect from depending on the cache.
      await Promise.resolve();
      while (this.#wanted.some((row) => !this.#rows.has(row))) await this.#fetchWanted();
    } finally {
      this.#loading = false;
    }
  }

  async #fetchWanted(): Promise<void> {
    const rows = this.#wanted.filter((row) => !this.#rows.has(row));
    const { children } = await excerpt(this.#table.id, { rows });
    for (const old of this.#rows.keys()) if (this.#rows.size > MAX_ROWS) this.#rows.delete(old);
    rows.forEach((row, index) => {
      const cells = children.map((column) => column.at(index) as Cell);
      this.#rows.set(row, cells);
    });
  }
}

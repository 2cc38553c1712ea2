import { groups, max, min } from "d3";
import type { Column } from "../api/types";
import { counted, rounded } from "./format";

/** A line of the column chooser: one column, or all the columns of a vector. */
export interface Entry {
  name: string;
  type: Column["type"] | "vector";
  columns: Column[];
  /** Whether it is one coordinate, listed below its vector. */
  nested?: boolean;
}

export function entriesOf(columns: Column[], opened: ReadonlySet<string>): Entry[] {
  const single = (column: Column) => ({ name: column.name, type: column.type, columns: [column] });
  return groups(columns, ({ name, vector }) => vector ?? name).flatMap(([name, own]): Entry[] => {
    if (own[0].vector === null) return own.map(single);
    const parts = opened.has(name) ? own.map((each) => ({ ...single(each), nested: true })) : [];
    return [{ name, type: "vector", columns: own }, ...parts];
  });
}

export function summary({ type, columns }: Entry): string {
  const [column] = columns;
  if (columns.every(({ distinct }) => distinct === 0)) return "empty";
  if (type === "date") return `${column.earliest} to ${column.latest}`;
  if (type === "category" || type === "text") {
    return `${counted(column.distinct, "value")}: ${column.top.map(({ value }) => value).join(", ")}`;
  }
  const low = min(columns, ({ minimum }) => minimum)!;
  const span = `${rounded(low)} to ${rounded(max(columns, ({ maximum }) => maximum)!)}`;
  return type === "vector" ? `${counted(columns.length, "number")}, ${span}` : span;
}

/** A column's histogram as a path, 64 by 18 pixels. */
export function outline(column: Column): string {
  const counts = column.histogram.length ? column.histogram : column.top.map((top) => top.count);
  const [highest, step] = [Math.max(...counts), 64 / Math.max(counts.length, 8)];
  const bar = (value: number, index: number) =>
    value ? `M${index * step},18v${-1 - (17 * value) / highest}h${step - 0.6}V18z` : "";
  return counts.map(bar).join("");
}

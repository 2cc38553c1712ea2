import type { Cell } from "../api/arrow";
import type { Column } from "../api/types";

export const count = (value: number) => value.toLocaleString("en-US");

export const counted = (value: number, noun: string, plural = `${noun}s`) =>
  `${count(value)} ${value === 1 ? noun : plural}`;

/** A share that is not nothing never reads 0%, and one that is not all never reads 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

/** A statistic, to a few digits. Four digits get no separator, so that years read as years. */
export function rounded(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) {
    return value.toExponential(digits - 1).replace(/\.?0+e/, "e");
  }
  if (size >= 1e4) return count(Math.round(value));
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

/** For axes, where room is short: 20k, 1.5M, but 1957 and 0.1. */
export function compact(value: number): string {
  if (Math.abs(value) < 1e4 || Math.abs(value) >= 1e15) return rounded(value, 4);
  const short = value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 4 });
  return short.replace("K", "k");
}

export function formatDate(milliseconds: number): string {
  const [day, time] = new Date(milliseconds).toISOString().split(/[T.]/);
  return time === "00:00:00" ? day : `${day} ${time}`;
}

export function formatCell(cell: Cell, type: Column["type"]): string {
  if (cell === null) return "";
  if (typeof cell !== "number") return String(cell);
  if (type === "date") return formatDate(cell);
  return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(7)));
}

export function ago(moment: string): string {
  const minutes = (Date.now() - Date.parse(moment)) / 60_000;
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${Math.floor(minutes)} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(moment).toLocaleDateString(undefined, { dateStyle: "medium" });
}

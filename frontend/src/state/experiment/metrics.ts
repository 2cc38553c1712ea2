import { extent } from "d3";
import { rounded } from "../../ui/format";
import type { Extent } from "./scale";

const LEAST_SPAN = 0.01;

/** An axis for intervals. On a constant metric, their own extent would magnify rounding errors. */
export function domainOf(intervals: { low: number; high: number }[]): Extent {
  const [least = 0, most = 0] = extent(intervals.flatMap(({ low, high }) => [low, high]));
  const margin = Math.max(0, LEAST_SPAN - (most - least)) / 2;
  return [least - margin, most + margin];
}

/** Scores get the same number of decimals, so that a column of them lines up. */
export function formatMetric(name: string, value: number | null | undefined): string {
  if (value == null) return "n/a";
  if (name === "train_seconds") return value.toFixed(1);
  return Math.abs(value) < 10 ? value.toFixed(3).replace("-", "−") : rounded(value);
}

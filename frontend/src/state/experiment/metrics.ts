import { rounded } from "../../ui/format";

/** Scores get the same number of decimals, so that a column of them lines up. */
export function formatMetric(name: string, value: number | null | undefined): string {
  if (value == null) return "n/a";
  if (name === "train_seconds") return value.toFixed(1);
  return Math.abs(value) < 10 ? value.toFixed(3).replace("-", "−") : rounded(value);
}

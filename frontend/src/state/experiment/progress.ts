import { compact, percent, rounded } from "../../ui/format";
import type { Model } from "./model";

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${rounded(seconds / 3600, 2)} h`;
}

/** Where a model without vectors stands. */
export function describeProgress({ state, progress, error }: Model): string {
  if (state === "failed") return error?.detail ?? "Failed";
  if (state === "cancelled") return "Cancelled";
  if (state === "queued" || !progress) return "Waiting its turn";
  if (!progress.training) return `${percent(progress.fraction)} · ${progress.stage || "Starting"}`;
  const { words_per_second, loss, seconds_left } = progress.training;
  return [
    percent(progress.fraction),
    `${compact(Number(words_per_second.toPrecision(2)))} words/s`,
    `loss ${loss.toFixed(3)}`,
    `${duration(seconds_left)} left`,
  ].join(" · ");
}

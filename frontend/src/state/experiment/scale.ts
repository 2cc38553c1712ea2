/** Scales from a hyperparameter's or a metric's values to positions between 0 and 1. */
import { ascending, range, scaleLinear, scaleLog, sort } from "d3";
import { compact, rounded } from "../../ui/format";

/** `null` is "not applicable". */
export type Value = number | string | boolean | null;
export type ScaleKind = "linear" | "log" | "rank" | "category";
export type Extent = [from: number, to: number];

/** A brush in terms of values, so that it keeps its meaning when new models change the scale. */
export interface Span {
  low: Value;
  high: Value;
}

export interface Scale {
  kind: ScaleKind;
  /** The values that have a place of their own, below the continuous part if there is one. */
  slots: Value[];
  place(value: Value): number;
  ticks(count: number): { at: number; label: string }[];
  /** The values between two positions, if there are any. */
  span(extent: Extent): Span | undefined;
  extent(span: Span): Extent;
}

interface Hints {
  integer?: boolean;
  /** A hyperparameter's usual values. The scale reaches them, so that untried ranges show. */
  usual?: Value[];
}

const SLOT = 0.11;
const MARGIN = 0.03;
const LEAST_TICKS = 3;
export const FEW_VALUES = 8;

const compare = (a: Value, b: Value) =>
  a === null || b === null ? Number(b === null) - Number(a === null) : ascending(a, b);

export const within = (value: Value, { low, high }: Span) =>
  compare(low, value) <= 0 && compare(value, high) <= 0;

export function formatValue(value: Value): string {
  if (typeof value === "number") return Number.isInteger(value) ? compact(value) : rounded(value);
  if (typeof value === "boolean") return value ? "on" : "off";
  return value ?? "n/a";
}

export function describeSpan({ low, high }: Span): string {
  if (low === high) return formatValue(low);
  return `${formatValue(low)} ${high === Number.MAX_VALUE ? "and above" : `to ${formatValue(high)}`}`;
}

/** From 0 for the least of several distinct values to 1 for the greatest. */
export function sharesByRank(values: Value[]): (number | null)[] {
  const ranked = sort(new Set(values.filter((value) => value !== null)), compare);
  const shares = new Map(ranked.map((value, rank) => [value, rank / (ranked.length - 1)]));
  return values.map((value) => (value === null ? null : shares.get(value)!));
}

export function scaleKinds(values: Value[], declared: ScaleKind): ScaleKind[] {
  if (declared === "category") return [declared];
  const signed = values.some((value) => Number(value) < 0);
  return signed ? ["linear", "rank"] : ["linear", "log", "rank"];
}

export function makeScale(values: Value[], kind: ScaleKind, hints: Hints = {}): Scale {
  const distinct = sort(new Set(values), compare);
  const fits = (value: Value): value is number =>
    typeof value === "number" && kind !== "category" && (kind !== "log" || value > 0);
  const numbers = distinct.filter(fits);
  if (numbers.length < 2) return slotsOnly(distinct, kind);

  const slots: Value[] = distinct.filter((value) => !fits(value));
  const usual = kind === "rank" ? [] : (hints.usual ?? []).filter(fits);
  const start = MARGIN + slots.length * SLOT;
  const line = continuous(sort(new Set([...numbers, ...usual])), kind, [start, 1 - MARGIN]);
  const [least, most] = [line.domain()[0], line.domain().at(-1)!];
  const place = (value: Value) =>
    fits(value)
      ? line(Math.min(most, Math.max(least, value)))
      : MARGIN + Math.max(0, slots.indexOf(value)) * SLOT;

  function numberTicks(count: number): number[] {
    if (kind === "rank") return [least, most, ...numbers];
    if (hints.usual && numbers.length <= FEW_VALUES) return [...numbers, ...usual];
    const round = line
      .ticks(Math.max(LEAST_TICKS, count))
      .filter((tick) => !hints.integer || Number.isInteger(tick));
    if (round.length < 2) return [least, most];
    return kind === "log" ? sort(round, roundness) : round;
  }

  return {
    kind,
    slots,
    place,
    ticks: (count) => spaced([...slots, ...numberTicks(count)], place, 0.5 / count, kind),
    span([from, to]) {
      const covered = slots.filter((slot) => from <= place(slot) && place(slot) <= to);
      if (to >= start) {
        // A brush that reaches the top also takes the better models that are yet to come.
        // JSON has no Infinity.
        covered.push(from <= start ? least : line.invert(from));
        covered.push(to >= 1 - MARGIN ? Number.MAX_VALUE : line.invert(to));
      }
      return spanOf(covered);
    },
    extent: ({ low, high }) => [
      place(low) - (fits(low) && low > least ? 0 : MARGIN),
      place(high) + (fits(high) && high < most ? 0 : MARGIN),
    ],
  };
}

function slotsOnly(slots: Value[], kind: ScaleKind): Scale {
  const band = 1 / Math.max(1, slots.length);
  const place = (value: Value) =>
    (slots.filter((slot) => compare(slot, value) < 0).length + 0.5) * band;
  const reach = Math.min(band / 3, SLOT);
  return {
    kind,
    slots,
    place,
    ticks: (count) => spaced(slots, place, 0.4 / count, "category"),
    span: ([from, to]) => spanOf(slots.filter((slot) => from <= place(slot) && place(slot) <= to)),
    extent: ({ low, high }) => [place(low) - reach, Math.min(1, place(high) + reach)],
  };
}

const spanOf = (values: Value[]) =>
  values.length ? { low: values[0], high: values.at(-1)! } : undefined;

function continuous(numbers: number[], kind: ScaleKind, [from, to]: Extent) {
  const ends = [numbers[0], numbers.at(-1)!];
  if (kind !== "rank") return (kind === "log" ? scaleLog : scaleLinear)(ends, [from, to]);
  const step = (to - from) / (numbers.length - 1);
  return scaleLinear(
    numbers,
    range(numbers.length).map((rank) => from + rank * step),
  );
}

/** Powers of ten come first on a log axis, then threes, fives and twos. */
const roundness = (tick: number) => -"2531".indexOf(tick.toExponential()[0]);

/** The ticks that have room, where earlier ones have the first claim. */
function spaced(values: Value[], place: Scale["place"], gap: number, kind: ScaleKind) {
  const measured = kind === "rank" || kind === "category";
  const ticks: { at: number; label: string }[] = [];
  for (const value of values) {
    const label = typeof value === "number" && !measured ? compact(value) : formatValue(value);
    const at = place(value);
    const fits = ticks.every((tick) => Math.abs(tick.at - at) >= gap && tick.label !== label);
    if (fits) ticks.push({ at, label });
  }
  return sort(ticks, (tick) => tick.at);
}

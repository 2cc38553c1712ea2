import { quantileSorted, range, rgb, rollup, sort } from "d3";
import type { Cell } from "../../api/arrow";
import type { Column } from "../../api/types";
import type { Picture } from "../../state/picture";
import { formatDate, rounded } from "../../ui/format";
import { classColour, GREY } from "../../ui/palette";

const [MOST_CATEGORIES, FEW_NUMBERS, RAMP_STEPS] = [18, 10, 64];

interface Entry {
  label: string;
  colour: string;
  count: number;
}

export interface Colouring {
  /** Each table row's index into `entries`. */
  codes: Uint8Array;
  entries: Entry[];
  /** For a scale, the ends of the entries that are its steps. Any after those are listed. */
  scale?: { steps: number; low: string; high: string };
}

function tally(rows: Int32Array, codes: Uint8Array, keys: Omit<Entry, "count">[]): Colouring {
  const entries = keys.map((key) => ({ ...key, count: 0 }));
  for (let at = 0; at < rows.length; at++) entries[codes[rows[at]]].count += 1;
  return { codes, entries };
}

export function byClass({ study, rows, nodes }: Picture, tableRows: number): Colouring {
  const classes = study.nodes.filter(({ index }) => index);
  const codeOf = new Map(classes.map(({ id }, code) => [id, code]));
  const codes = new Uint8Array(tableRows);
  for (let at = 0; at < rows.length; at++) codes[rows[at]] = codeOf.get(nodes[at])!;
  const keys = classes.map(({ name, colour }) => ({ label: name, colour: classColour(colour) }));
  return tally(rows, codes, keys);
}

export function byColumn(
  column: Column,
  values: ArrayLike<Cell>,
  rows: Int32Array,
  ramp: (share: number) => string,
): Colouring {
  const measured = column.type === "number" && column.distinct > FEW_NUMBERS;
  return measured || column.type === "date"
    ? byScale(values, rows, ramp, column.type === "date" ? formatDate : rounded)
    : byCategory(values, rows);
}

const MISSING = { label: "missing", colour: GREY };

function byCategory(values: ArrayLike<Cell>, rows: Int32Array): Colouring {
  const counts = rollup(
    rows,
    (group) => group.length,
    (row) => values[row],
  );
  counts.delete(null);
  const commonest = sort(counts, ([, count]) => -count).slice(0, MOST_CATEGORIES);
  const shown = sort(commonest.map(([value]) => value!));
  const codeOf = new Map<Cell, number>(shown.map((value, code) => [value, code]));
  codeOf.set(null, shown.length + 1);
  const codes = Uint8Array.from(values, (value) => codeOf.get(value) ?? shown.length);
  const keys = shown.map((value, slot) => ({ label: String(value), colour: classColour(slot) }));
  return tally(rows, codes, [...keys, { label: "other", colour: "#c5c9d1" }, MISSING]);
}

function byScale(
  values: ArrayLike<Cell>,
  rows: Int32Array,
  ramp: (share: number) => string,
  format: (value: number) => string,
): Colouring {
  const present = rows.filter((row) => values[row] !== null);
  const sorted = Float64Array.from(present, (row) => Number(values[row])).sort();
  const ends = (tail: number) =>
    [tail, 1 - tail].map((share) => quantileSorted(sorted as unknown as number[], share) ?? 0);
  // One outlier must not squeeze all the other rows into a single shade.
  const [low, high] = ends(ends(0.02)[0] < ends(0.02)[1] ? 0.02 : 0);
  const stepOf = (value: number) => Math.floor(((value - low) / (high - low || 1)) * RAMP_STEPS);
  const codes = Uint8Array.from(values, (value) =>
    value === null ? RAMP_STEPS : Math.max(0, Math.min(RAMP_STEPS - 1, stepOf(Number(value)))),
  );
  const scale = {
    steps: RAMP_STEPS,
    low: (low > sorted[0] ? "≤ " : "") + format(low),
    high: (high < sorted.at(-1)! ? "≥ " : "") + format(high),
  };
  return { ...tally(rows, codes, [...stepsOf(ramp), MISSING]), scale };
}

const stepsOf = (ramp: (share: number) => string) =>
  range(RAMP_STEPS).map((step) => ({ label: "", colour: ramp(step / RAMP_STEPS) }));

/** The scale is always the whole, so that pictures can be compared. */
export function byTrust(
  shares: Float32Array,
  rows: Int32Array,
  ramp: (share: number) => string,
): Colouring {
  const codes = Uint8Array.from(shares, (share) =>
    Number.isNaN(share) ? RAMP_STEPS : Math.round(share * (RAMP_STEPS - 1)),
  );
  const scale = { steps: RAMP_STEPS, low: "No true neighbour is near", high: "All are" };
  return { ...tally(rows, codes, [...stepsOf(ramp), { label: "measuring", colour: GREY }]), scale };
}

/** Four bytes for each table row, as the renderer takes them. */
export function colourBytes({ codes, entries }: Colouring): Uint8Array {
  const palette = entries.map(({ colour }) => rgb(colour)).flatMap(({ r, g, b }) => [r, g, b, 255]);
  const packed = new Uint32Array(Uint8Array.from(palette).buffer);
  const colours = new Uint32Array(codes.length);
  for (let row = 0; row < codes.length; row++) colours[row] = packed[codes[row]];
  return new Uint8Array(colours.buffer);
}

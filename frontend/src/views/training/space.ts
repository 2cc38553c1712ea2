/** Between the sweep form's rows and the JSON configuration that they write. */
import type { Schemas } from "../../api/types";
import type { Hyperparameter } from "../../state/experiment/model";

export type SweepFile = Schemas["SweepFile-Input"];
type Setting = Hyperparameter["default"];

export interface Row {
  mode: "fixed" | "values" | "range";
  fixed: Setting;
  /** As typed: "2, 5, 10". */
  values: string;
  range: { low: number; high: number; log: boolean; steps?: number | null };
}

export type Rows = Record<string, Row>;
type Space = Pick<SweepFile, "space" | "fixed">;

export function rowsOf(declared: Hyperparameter[], { space, fixed = {} }: Space): Rows {
  const rowOf = ({ name, usual, scale, default: standard }: Hyperparameter): Row => {
    const entry = space[name];
    const range = typeof entry === "object" && !Array.isArray(entry) ? entry : undefined;
    const { low = Number(usual[0]), high = Number(usual.at(-1)), log, steps } = range ?? {};
    return {
      mode: range ? "range" : entry === undefined ? "fixed" : "values",
      fixed: fixed[name] ?? standard,
      values: (range || entry === undefined ? usual : [entry].flat()).join(", "),
      range: { low, high, log: log ?? (scale === "log" && low > 0), steps: steps ?? undefined },
    };
  };
  return Object.fromEntries(declared.map((info) => [info.name, rowOf(info)]));
}

export function spaceOf(declared: Hyperparameter[], rows: Rows): Required<Space> {
  const written: Required<Space> = { space: {}, fixed: {} };
  for (const { name, default: standard } of declared) {
    const { mode, fixed, values, range } = rows[name];
    if (mode === "values") written.space[name] = parseValues(values);
    else if (mode === "range") written.space[name] = { ...range, steps: range.steps ?? undefined };
    else if (fixed !== standard) written.fixed[name] = fixed;
  }
  return written;
}

/** What is neither a number nor a flag stays as typed, for the server to accept or to name. */
export function parseValues(text: string): Setting[] {
  const items = text.split(/[\s,;]+/).filter(Boolean);
  return items.map((item) => {
    if (item === "true" || item === "false") return item === "true";
    return Number.isFinite(Number(item)) ? Number(item) : item;
  });
}

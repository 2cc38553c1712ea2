import { extent } from "d3";
import type { Schemas } from "../../api/types";
import type { Dimension } from "./dimension";
import { type Span, within } from "./scale";

type Limits = NonNullable<Schemas["SweepQuery"]["brushes"]>[string];

/** What a brush allows a new model to have. One that holds only "n/a" sets no limit. */
export function limitsOf(dimension: Dimension, span: Span): Limits | undefined {
  const { role, scale, values, usual = [] } = dimension;
  if (span.high === null) return undefined;
  if (scale.kind === "category") {
    return scale.slots.filter((value) => value !== null).filter((value) => within(value, span));
  }
  // A brush at the top of an axis is open-ended, but the user saw it end where the axis does.
  const onAxis = [...values, ...(scale.kind === "rank" ? [] : usual)];
  const [least, most] = extent(onAxis.filter((value) => typeof value === "number"));
  const high = Number(span.high);
  return { low: Number(span.low ?? least), high: role === "metric" ? high : Math.min(high, most!) };
}

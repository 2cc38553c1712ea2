import { groups, range, sort } from "d3";
import type { Dimension } from "./dimension";
import { type Extent, FEW_VALUES, type Span, within } from "./scale";

export interface Bin {
  extent: Extent;
  /** The models in it, by position. */
  members: number[];
}

const BINS = 14;
const TIERS = 4;
const HALF_BAR = 0.022;

/** The occupied bins of an axis. Slots and a handful of values get a bar each, centred on them. */
export function binsOf(dimension: Dimension): Bin[] {
  const { values, positions, scale, role } = dimension;
  const few = role === "hyperparameter" && new Set(values).size <= FEW_VALUES;
  const alone = (model: number) => few || scale.slots.includes(values[model]);
  const centre = (model: number) =>
    alone(model) ? positions[model] : (Math.floor(positions[model] * BINS) + 0.5) / BINS;
  return groups(range(values.length), centre).map(([at, members]) => {
    const half = alone(members[0]) ? HALF_BAR : 0.5 / BINS;
    return { extent: [at - half, at + half], members };
  });
}

/**
 * A brush moved up (1) or down (-1) by one bin, or stretched by one. Without a brush, a step enters
 * the axis from the end that it leads away from.
 */
export function stepped(
  dimension: Dimension,
  span: Span | undefined,
  by: number,
  stretch: boolean,
) {
  const { values, positions } = dimension;
  const bins = sort(binsOf(dimension), ({ extent }) => extent[0]).map(({ members }) =>
    sort(members, (model) => positions[model]).map((model) => values[model]),
  );
  const isHeld = (bin: (typeof bins)[0]) => span && bin.some((value) => within(value, span));
  const top = bins.length - 1;
  let [first, last] = [bins.findIndex(isHeld), bins.findLastIndex(isHeld)];
  if (first < 0) first = last = by > 0 ? 0 : top;
  else if (by > 0 && last < top) [first, last] = [stretch ? first : first + 1, last + 1];
  else if (by < 0 && first > 0) [first, last] = [first - 1, stretch ? last : last - 1];
  return { low: bins[first][0], high: bins[last].at(-1)! };
}

/**
 * A bar's segments, from the highest shade down. The best models then start at the axis in every
 * bar, which shows an effect that rises and falls again.
 */
export function stacked(shades: (number | null)[]) {
  const tierOf = (shade: number | null) =>
    shade === null ? -1 : Math.min(TIERS - 1, Math.floor(shade * TIERS));
  let end = 0;
  return sort(groups(shades, tierOf), ([tier]) => -tier).map(([tier, { length }]) => {
    end += length;
    return { start: end - length, length, shade: tier < 0 ? null : tier / (TIERS - 1) };
  });
}

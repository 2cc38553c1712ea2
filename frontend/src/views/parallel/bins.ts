import { groups, range, sort } from "d3";
import type { Dimension } from "../../state/experiment/dimension";
import { type Extent, FEW_VALUES } from "../../state/experiment/scale";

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

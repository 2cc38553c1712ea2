import { groups, mean, range } from "d3";
import type { Dimension } from "../../state/experiment/dimension";
import { type Extent, FEW_VALUES } from "../../state/experiment/scale";

export interface Bin {
  extent: Extent;
  /** The models in it, by position. */
  members: number[];
  /** The mean of their outcomes, which shows an effect that rises and falls again. */
  outcome: number | undefined;
}

const BINS = 14;
const HALF_BAR = 0.022;

/** The occupied bins of an axis. Slots and a handful of values get a bar each, centred on them. */
export function binsOf(dimension: Dimension, outcomes: (number | null)[] = []): Bin[] {
  const { values, positions, scale, role } = dimension;
  const few = role === "hyperparameter" && new Set(values).size <= FEW_VALUES;
  const alone = (model: number) => few || scale.slots.includes(values[model]);
  const centre = (model: number) =>
    alone(model) ? positions[model] : (Math.floor(positions[model] * BINS) + 0.5) / BINS;
  return groups(range(values.length), centre).map(([at, members]) => {
    const half = alone(members[0]) ? HALF_BAR : 0.5 / BINS;
    const outcome = mean(members, (model) => outcomes[model]);
    return { extent: [at - half, at + half], members, outcome };
  });
}

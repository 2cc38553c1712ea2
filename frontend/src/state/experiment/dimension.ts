import { range, sort } from "d3";
import { makeScale, type Scale, type ScaleKind, scaleKinds, type Value } from "./scale";

/** A hyperparameter or a metric. */
export interface Measure {
  name: string;
  label: string;
  help: string;
  role: "hyperparameter" | "metric";
  kind: ScaleKind;
  integer?: boolean;
  usual?: Value[];
  lowerIsBetter?: boolean;
}

/** A measure with a value and a position, from 0 to 1, for each compared model. */
export interface Dimension extends Measure {
  values: Value[];
  positions: number[];
  /** The models from the lowest position to the highest. */
  order: number[];
  scale: Scale;
  /** The scales on offer. */
  kinds: ScaleKind[];
  varies: boolean;
}

export function dimensionOf(measure: Measure, values: Value[], chosen?: ScaleKind): Dimension {
  const kinds = scaleKinds(values, measure.kind);
  const kind = [chosen, measure.kind].find((kind) => kind && kinds.includes(kind)) ?? kinds[0];
  const scale = makeScale(values, kind, measure);
  const varies = new Set(values.filter((value) => value !== null)).size > 1;
  const positions = values.map(scale.place);
  const order = sort(range(values.length), (model) => positions[model]);
  return { ...measure, values, positions, order, scale, kinds, varies };
}

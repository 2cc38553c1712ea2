import { deviation, groups, mean, range, sort, sum } from "d3";
import type { Dimension } from "../../state/experiment/dimension";

const LEAST_MODELS = 3;

/** Spearman's rank correlation over those of `models` that have both values, if it is defined. */
export function correlation(a: Dimension, b: Dimension, models: number[]): number | undefined {
  const both = models.filter((model) => a.values[model] !== null && b.values[model] !== null);
  if (both.length < LEAST_MODELS) return undefined;
  const [x, y] = [a, b].map(({ positions }) => ranks(both.map((model) => positions[model])));
  const [centre, spread] = [mean(x)!, deviation(x)! * deviation(y)!];
  const covariance = sum(x, (rank, i) => (rank - centre) * (y[i] - centre)) / (x.length - 1);
  return spread ? covariance / spread : undefined;
}

/** Equal values share the mean of their ranks. */
function ranks(values: number[]): number[] {
  const result = new Array<number>(values.length);
  const ties = groups(range(values.length), (index) => values[index]);
  let below = 0;
  for (const [, members] of sort(ties, ([value]) => value)) {
    for (const index of members) result[index] = below + (members.length - 1) / 2;
    below += members.length;
  }
  return result;
}

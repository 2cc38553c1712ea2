import type { Dimension } from "../../state/experiment/dimension";

const LEAST_MODELS = 3;

/** Spearman's rank correlation over the kept models that have both values, if it is defined. */
export function correlation(a: Dimension, b: Dimension, kept: boolean[]): number | undefined {
  const counts = (model: number) =>
    kept[model] && a.values[model] !== null && b.values[model] !== null;
  const [both, alongB] = [a, b].map(({ order }) => order.filter(counts));
  if (both.length < LEAST_MODELS) return undefined;
  const [x, y] = [centredRanks(a, both), centredRanks(b, alongB)];
  const dot = (u: number[], v: number[]) => both.reduce((sum, at) => sum + u[at] * v[at], 0);
  const spread = Math.sqrt(dot(x, x) * dot(y, y));
  return spread ? dot(x, y) / spread : undefined;
}

/** By model, for those of `rising`. Equal values share the mean of their ranks. */
function centredRanks({ positions }: Dimension, rising: number[]): number[] {
  const ranks = new Array<number>(positions.length);
  for (let from = 0, to = 0; from < rising.length; from = to) {
    while (to < rising.length && positions[rising[to]] === positions[rising[from]]) to++;
    for (let at = from; at < to; at++) ranks[rising[at]] = (from + to - rising.length) / 2;
  }
  return ranks;
}

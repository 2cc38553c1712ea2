/** The path of each model through the plot. */
import { curveLinear, curveMonotoneX, groups, least, line, mean, pairs, range } from "d3";

/** A place that every line passes: its x, and each model's y. */
export interface Stop {
  x: number;
  ys: number[];
}

/** Stops that lines join. The heatmap ends one run and starts the next. */
export type Run = Stop[];

const BUNDLES_PER_AXIS = 3;
const PULL = 0.85;
const REACH = 6;

/** Between each two stops, draw together the lines that start and end near each other. */
export function bundled(run: Run, height: number): Run {
  const band = (y: number) => Math.floor((y / height) * BUNDLES_PER_AXIS);
  const onward = pairs(run).flatMap(([from, to]) => {
    const ys = from.ys.map((y, model) => (y + to.ys[model]) / 2);
    const route = (model: number) => `${band(from.ys[model])} ${band(to.ys[model])}`;
    for (const [, members] of groups(range(ys.length), route)) {
      const centre = mean(members, (model) => ys[model])!;
      for (const model of members) ys[model] += PULL * (centre - ys[model]);
    }
    return [{ x: (from.x + to.x) / 2, ys }, to];
  });
  return [...run.slice(0, 1), ...onward];
}

export const lineOf = (model: number, curved: boolean) =>
  line<Stop>(
    (stop) => stop.x,
    (stop) => stop.ys[model],
  ).curve(curved ? curveMonotoneX : curveLinear);

/** The one of `models` whose line passes nearest to a point, if any is within reach. */
export function nearestLine(runs: Run[], models: number[], x: number, y: number) {
  const gap = runs.flatMap((run) => pairs(run)).find(([from, to]) => from.x <= x && x <= to.x);
  if (!gap) return undefined;
  const [from, to] = gap;
  const share = (x - from.x) / (to.x - from.x);
  const distance = (model: number) =>
    Math.abs(from.ys[model] * (1 - share) + to.ys[model] * share - y);
  const nearest = least(models, distance);
  return nearest !== undefined && distance(nearest) <= REACH ? nearest : undefined;
}

import { quantile, scaleLinear, scaleLog } from "d3";
import { count } from "../../ui/format";
import type { Edges } from "./lens";

/** Models × columns. `null` is a word that the model does not know. */
export type Cells = (number | null)[][];

/** The share of cells that lie past each end of the ramp, so that a few do not flatten the rest. */
const TAIL = 0.01;

/** From a cell to its share of the ramp, with the words for the ramp's far and near ends. */
export function nearness(cells: Cells, ranks: boolean) {
  const known = cells.flat();
  const [least, most] = [TAIL, 1 - TAIL].map((p) => quantile(known, p) ?? 1);
  return ranks
    ? { shareOf: scaleLog([most, 1], [0, 1]), far: `#${count(Math.round(most))}`, near: "#1" }
    : { shareOf: scaleLinear([least, most], [0, 1]), far: least.toFixed(2), near: most.toFixed(2) };
}

/** The heatmap with one pixel of height for each model. Unknown words stay transparent. */
export function paintStrips(cells: Cells, edges: Edges, colourOf: (cell: number) => string) {
  const width = Math.max(1, Math.round(edges.at(-1)! * devicePixelRatio));
  const strips = new OffscreenCanvas(width, cells.length);
  const context = strips.getContext("2d")!;
  const xs = edges.map((x) => Math.round(x * devicePixelRatio));
  cells.forEach((row, model) => {
    row.forEach((cell, column) => {
      if (cell === null) return;
      context.fillStyle = colourOf(cell);
      context.fillRect(xs[column], model, xs[column + 1] - xs[column], 1);
    });
  });
  return strips;
}

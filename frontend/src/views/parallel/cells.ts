import { quantile, rgb, scaleLinear, scaleLog } from "d3";
import { count } from "../../ui/format";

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

/** A colour as the one number that is an image's pixel. */
export function pixelOf(colour: string): number {
  const { r, g, b } = rgb(colour);
  return new Uint32Array(Uint8ClampedArray.of(r, g, b, 255).buffer)[0];
}

/** Where a row or a column lies in the image. What no band covers is the gap's colour. */
export type Band = [from: number, to: number];

/**
 * Fill an image with cells. A brush moves every row, and this takes the time of the image's height
 * however many models there are.
 */
export function paintCells(
  image: ImageData,
  rows: Band[],
  columns: Band[],
  gap: number,
  pixelAt: (row: number, column: number) => number,
): void {
  const [pixels, { width }] = [new Uint32Array(image.data.buffer).fill(gap), image];
  rows.forEach(([top, bottom], row) => {
    if (top >= bottom) return;
    const start = top * width;
    columns.forEach(([left, right], column) => {
      pixels.fill(pixelAt(row, column), start + left, start + right);
    });
    for (let y = top + 1; y < bottom; y++) pixels.copyWithin(y * width, start, start + width);
  });
}

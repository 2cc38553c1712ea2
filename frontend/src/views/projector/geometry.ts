/** Positions are x, y pairs in pixels, one pair per table row; NaN where a row is not shown. */
export type Positions = Float32Array;
export type Point = [x: number, y: number];

interface Layout {
  rows: Int32Array;
  x: Float32Array;
  y: Float32Array;
}

const MARGIN = 36;

function bounds(values: Float32Array): [middle: number, size: number] {
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    if (values[at] < low) low = values[at];
    if (values[at] > high) high = values[at];
  }
  return [(low + high) / 2, high - low];
}

/** How a layout fills a viewport, keeping its proportions: from its coordinates to pixels. */
export function framing({ x, y }: Layout, width: number, height: number) {
  const [[midX, spanX], [midY, spanY]] = [bounds(x), bounds(y)];
  const scale = Math.min((width - 2 * MARGIN) / spanX, (height - 2 * MARGIN) / spanY);
  const factor = Number.isFinite(scale) ? scale : 1;
  const [left, top] = [width / 2 - midX * factor, height / 2 + midY * factor];
  return {
    factor,
    left,
    top,
    toPixels: ([x, y]: Point): Point => [left + x * factor, top - y * factor],
    /** To a tenth of a pixel at that zoom, which keeps an address short. */
    toLayout([x, y]: Point, zoom: number): Point {
      const digits = Math.max(0, Math.ceil(Math.log10(Math.abs(factor) * zoom)) + 1);
      return [+((x - left) / factor).toFixed(digits), +((top - y) / factor).toFixed(digits)];
    },
  };
}

export function fit(layout: Layout, tableRows: number, width: number, height: number) {
  const [{ rows, x, y }, { factor, left, top }] = [layout, framing(layout, width, height)];
  const positions: Positions = new Float32Array(2 * tableRows).fill(NaN);
  for (let index = 0; index < rows.length; index++) {
    positions[2 * rows[index]] = left + x[index] * factor;
    positions[2 * rows[index] + 1] = top - y[index] * factor;
  }
  return positions;
}

/** The row nearest to a point, if one lies within `reach`. */
export function nearest(positions: Positions, [x, y]: Point, reach: number): number | null {
  let [best, least] = [null as number | null, reach ** 2];
  for (let at = 0; at < positions.length; at += 2) {
    const distance = (positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2;
    if (distance <= least) [best, least] = [at / 2, distance];
  }
  return best;
}

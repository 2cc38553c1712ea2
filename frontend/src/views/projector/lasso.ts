import { extent, range } from "d3";
import type { Point, Positions } from "./geometry";

const BITS = 8;
/** The grid's cells along a side. The outermost lie beyond the lasso. */
const SIDE = 1 << BITS;
const UNSURE = 2;

/** For each line of cells, the edges that cross it, as x and y of both ends. */
type Bands = Float64Array[];

/**
 * The rows inside a lasso. Most are looked up in a grid, and only those near the outline are tested
 * against it. A loop that crosses itself leaves no hole.
 */
export function enclosed(positions: Positions, lasso: Point[]): Int32Array {
  const [[left, across], [top, down]] = [0, 1].map((axis) => {
    const [low, high] = extent(lasso, (corner) => corner[axis]) as Point;
    const cellsPerPixel = (SIDE - 5) / (high - low);
    return [low - 2.5 / cellsPerPixel, cellsPerPixel];
  });
  if (!Number.isFinite(across * down)) return new Int32Array();
  const corners = lasso.map(([x, y]): Point => [(x - left) * across, (y - top) * down]);
  const edges = corners.map((from, at) => [...from, ...corners[(at + 1) % corners.length]]);
  const bands = bandsOf(edges);
  return lookUp(positions, [left, top, across, down], gridOf(edges, bands), bands);
}

/** It stands alone and takes no closure, so that it is compiled once for all lassos. */
function lookUp(positions: Positions, frame: number[], grid: Uint8Array, bands: Bands) {
  const [left, top, across, down] = frame;
  const rows = new Int32Array(positions.length / 2);
  let count = 0;
  for (let row = 0; row < rows.length; row++) {
    const x = (positions[2 * row] - left) * across;
    const y = (positions[2 * row + 1] - top) * down;
    const cell = grid[cellAt(x, y)];
    rows[count] = row;
    count += cell === UNSURE ? contains(bands, x, y) : cell;
  }
  return rows.subarray(0, count);
}

/** What lies off the grid, or has no place, falls in the first cell. A branch would be slower. */
const cellAt = (x: number, y: number) => ((y << BITS) | x) & -Number((x | y) >>> BITS === 0);

function bandsOf(edges: number[][]): Bands {
  const bands = range(SIDE).map(() => [] as number[]);
  for (const edge of edges) {
    const [low, high] = [Math.min(edge[1], edge[3]), Math.max(edge[1], edge[3])];
    for (let band = Math.floor(low); band <= high; band++) bands[band].push(...edge);
  }
  return bands.map((band) => Float64Array.from(band));
}

/** 1 inside and 0 outside, by the winding number. */
function contains(bands: Bands, x: number, y: number): number {
  const band = bands[Math.floor(y)];
  let winding = 0;
  for (let at = 0; at < band.length; at += 4) {
    const y0 = band[at + 1];
    const y1 = band[at + 3];
    if (y0 <= y === y1 <= y) continue;
    const crossing = band[at] + ((y - y0) / (y1 - y0)) * (band[at + 2] - band[at]);
    if (crossing > x) winding += y1 > y0 ? 1 : -1;
  }
  return Number(winding !== 0);
}

function gridOf(edges: number[][], bands: Bands): Uint8Array {
  const grid = new Uint8Array(SIDE * SIDE);
  for (const [x0, y0, x1, y1] of edges) {
    // Steps are shorter than a cell, so an edge passes only through the cells around them.
    const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0));
    for (let step = 0; step < steps; step++) {
      const share = step / steps;
      const cell = cellAt(x0 + share * (x1 - x0), y0 + share * (y1 - y0));
      for (const near of [cell - SIDE, cell, cell + SIDE]) grid.fill(UNSURE, near - 1, near + 2);
    }
  }
  // Between two stretches of the outline, cells are alike.
  for (let cell = 1; cell < grid.length; cell++) {
    if (grid[cell] === UNSURE) continue;
    const before = grid[cell - 1];
    grid[cell] = before === UNSURE ? contains(bands, cell % SIDE, cell >> BITS) : before;
  }
  return grid;
}

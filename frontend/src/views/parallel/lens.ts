/** The heatmap's table lens: which rows and columns get room, and where they lie. */
import { bisectRight, cumsum, range, sort, sum } from "d3";

const ZOOMED_COLUMNS = 15;
const WIDEST_NARROW = 6;
/** The narrow columns leave the zoomed ones at least this share of the width. */
const ZOOMED_SHARE = 0.65;
const READABLE_ROW = 9;
const MASKED_SHARE = 0.3;

/** Where each of `n` bands starts, and where the last one ends. */
export type Edges = number[];

export const bandAt = (edges: Edges, position: number) =>
  Math.max(0, Math.min(edges.length - 2, bisectRight(edges, position) - 1));

/** The middle of a band, or of the nearest one that exists. */
export function middleOf(edges: Edges, band: number): number {
  const nearest = Math.max(0, Math.min(edges.length - 2, band));
  return (edges[nearest] + edges[nearest + 1]) / 2;
}

const edgesOf = (sizes: number[]): Edges => [0, ...cumsum(sizes)];

/** The columns with the highest `merit`, and the `pinned` ones. */
export function zoomedColumns(merit: number[], pinned: boolean[]): boolean[] {
  const best = sort(range(merit.length), (column) => -merit[column]).slice(0, ZOOMED_COLUMNS);
  return pinned.map((isPinned, column) => isPinned || best.includes(column));
}

export function columnEdges(zoomed: boolean[], width: number): Edges {
  const wide = sum(zoomed, Number);
  const narrow = zoomed.length - wide;
  const narrowWidth = Math.min(WIDEST_NARROW, (width * (1 - ZOOMED_SHARE)) / (narrow || 1));
  const wideWidth = (width - narrow * narrowWidth) / wide;
  return edgesOf(zoomed.map((isZoomed) => (isZoomed ? wideWidth : narrowWidth)));
}

/** Rows are equal while they are readable. Past that, masked rows give way to the others. */
export function rowEdges(kept: boolean[], active: number, height: number): Edges {
  const even = height / kept.length;
  if (even >= READABLE_ROW) return edgesOf(kept.map(() => even));
  const others = kept.filter((_, row) => row !== active);
  const room = height - (kept.length - others.length) * READABLE_ROW;
  const shown = sum(others, Number);
  const masked = others.length - shown;
  const fair = room / others.length;
  const tall = Math.max(fair, Math.min(2 * READABLE_ROW, (room * (1 - MASKED_SHARE)) / shown));
  const thin = (room - shown * tall) / (masked || 1);
  return edgesOf(kept.map((isKept, row) => (row === active ? READABLE_ROW : isKept ? tall : thin)));
}

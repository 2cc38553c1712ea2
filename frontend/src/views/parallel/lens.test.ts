import { pairs, range } from "d3";
import { expect, test } from "vitest";
import { bandAt, columnEdges, rowEdges, zoomedColumns } from "./lens";

const sizes = (edges: number[]) => pairs(edges, (from, to) => to - from);

test("the 15 columns of most merit are zoomed, with any that is pinned", () => {
  const zoomed = zoomedColumns(
    range(40),
    range(40).map((column) => column === 3),
  );
  expect(range(40).filter((column) => zoomed[column])).toEqual([3, ...range(25, 40)]);
});

test.each([2, 30, 600])("%i columns fill the width, and the zoomed ones stay legible", (n) => {
  const edges = columnEdges(
    range(n).map((column) => column < 15),
    400,
  );
  expect(edges.at(-1)).toBeCloseTo(400);
  expect(sizes(edges)[0]).toBeGreaterThan(15);
  expect(Math.min(...sizes(edges))).toBeGreaterThan(0);
});

test("a few rows keep their height when masked", () => {
  expect(sizes(rowEdges([true, false, false, true], 0, 200))).toEqual([50, 50, 50, 50]);
});

test.each([0, 12, 200, 374])("of 374 rows with %i kept, all fit and the active one shows", (n) => {
  const heights = sizes(
    rowEdges(
      range(374).map((row) => row < n),
      373,
      260,
    ),
  );
  expect(heights.reduce((a, b) => a + b)).toBeCloseTo(260);
  expect(Math.min(...heights)).toBeGreaterThan(0);
  expect(heights[373]).toBeCloseTo(9);
  if (n === 12) expect(heights[0]).toBeGreaterThan(9);
});

test("a position past either end belongs to the end band", () => {
  expect([-5, 0, 10, 29, 99].map((at) => bandAt([0, 10, 30], at))).toEqual([0, 0, 1, 1, 1]);
});

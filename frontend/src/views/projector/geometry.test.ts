import { polygonContains, randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { enclosed, fit, nearest, type Point } from "./geometry";

const random = randomLcg(1);
const scattered = Float32Array.from({ length: 4000 }, () => random() * 100);
const around = (angle: number, radius: number): Point => [
  50 + radius * Math.cos(angle),
  50 + radius * Math.sin(angle),
];

test("a lasso holds the points that D3 finds inside it", () => {
  const star = range(40).map((step) => around((step / 20) * Math.PI, 10 + random() * 35));
  const inside = range(2000).filter((row) =>
    polygonContains(star, [scattered[2 * row], scattered[2 * row + 1]]),
  );
  expect(inside.length).toBeGreaterThan(100);
  expect([...enclosed(scattered, star)]).toEqual(inside);
});

test("a lasso that goes round twice leaves no hole", () => {
  const twice = range(40).map((step) => around((step / 10) * Math.PI, 30));
  expect([...enclosed(Float32Array.of(50, 50, 99, 99, NaN, NaN), twice)]).toEqual([0]);
});

test("a flat lasso holds nothing", () => {
  expect(enclosed(scattered, [around(0, 10), around(0, 40)])).toHaveLength(0);
});

test("a layout fills the viewport in proportion, and absent rows have no place", () => {
  const layout = { rows: Int32Array.of(0, 2), x: Float32Array.of(-1, 1), y: Float32Array.of(0, 1) };
  expect([...fit(layout, 3, 272, 500)]).toEqual([36, 300, NaN, NaN, 236, 200]);
});

test("a single point is centred", () => {
  const layout = { rows: Int32Array.of(0), x: Float32Array.of(7), y: Float32Array.of(7) };
  expect([...fit(layout, 1, 200, 100)]).toEqual([100, 50]);
});

test("hovering finds the nearest point within reach", () => {
  const positions = Float32Array.of(0, 0, NaN, NaN, 10, 0);
  expect(nearest(positions, [7, 0], 8)).toBe(2);
  expect(nearest(positions, [50, 0], 8)).toBeNull();
});

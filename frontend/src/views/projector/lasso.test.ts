import { polygonContains, randomLcg, range } from "d3";
import { expect, test } from "vitest";
import type { Point } from "./geometry";
import { enclosed } from "./lasso";

const random = randomLcg(1);
const scattered = Float32Array.from({ length: 40_000 }, () => random() * 100);
const around = (angle: number, radius: number): Point => [
  50 + radius * Math.cos(angle),
  50 + radius * Math.sin(angle),
];

test.each([3, 4, 40, 400])("a lasso of %i corners holds the points that D3 finds in it", (n) => {
  const star = range(n).map((step) => around((2 * Math.PI * step) / n, 10 + random() * 35));
  const inside = range(20_000).filter((row) =>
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

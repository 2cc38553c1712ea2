import { expect, test } from "vitest";
import { fit, nearest } from "./geometry";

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

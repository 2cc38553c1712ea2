import { expect, test } from "vitest";
import { dimensionOf } from "../../state/experiment/dimension";
import type { Value } from "../../state/experiment/scale";
import { correlation } from "./correlation";
import { Matrix } from "./matrix";

const dimension = (values: Value[]) =>
  dimensionOf({ name: "", label: "", help: "", role: "metric", kind: "linear" }, values);
const rho = (a: Value[], b: Value[]) =>
  correlation(
    dimension(a),
    dimension(b),
    a.map(() => true),
  );

test("ties share their rank, as in SciPy's spearmanr", () => {
  expect(rho([1, 2, 3, 4, 5], [5, 6, 7, 8, 7])).toBeCloseTo(0.8207826816681233, 12);
});

test("an outlier does not hide a steady relation", () => {
  expect(rho([0.1, 0.2, 5000], [3, 2, 1])).toBeCloseTo(-1);
});

test("a model without one of the values is left out", () => {
  expect(rho([1, 2, 3, null], [1, 2, 3, 9])).toBeCloseTo(1);
});

test("a filtered model is left out", () => {
  const [a, b] = [
    [4, 1, 2, 3],
    [0, 1, 2, 3],
  ].map(dimension);
  expect(correlation(a, b, [false, true, true, true])).toBeCloseTo(1);
});

test("a constant axis, or too few models, has no correlation", () => {
  expect(rho([1, 1, 1], [1, 2, 3])).toBeUndefined();
  expect(rho([1, 2], [1, 2])).toBeUndefined();
});

test("every model has a point inside each plot, even without a value", () => {
  const matrix = new Matrix(
    [
      [0, 1],
      [null, 5],
      [7, 7],
    ].map(dimension),
    80,
    60,
  );
  expect(matrix.cells).toHaveLength(3);
  for (const cell of matrix.cells) {
    for (const model of [0, 1]) expect(matrix.cellAt(...matrix.point(cell, model))).toEqual(cell);
  }
});

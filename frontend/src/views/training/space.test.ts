import { expect, test } from "vitest";
import type { Hyperparameter } from "../../state/experiment/model";
import { parseValues, rowsOf, spaceOf } from "./space";

const DECLARED = [
  { name: "alpha", default: 0.025, scale: "log", usual: [0.01, 0.1] },
  { name: "hs", default: false, scale: "category", usual: [false, true] },
  { name: "size", default: 100, scale: "log", usual: [50, 200] },
  { name: "window", default: 5, scale: "linear", usual: [2, 10] },
] as Hyperparameter[];

test("a configuration passes through the form unchanged", () => {
  const config = {
    space: { alpha: { low: 0.02, high: 0.2, log: false, steps: 4 }, hs: [false, true] },
    fixed: { size: 50 },
  };
  expect(spaceOf(DECLARED, rowsOf(DECLARED, config))).toEqual(config);
});

test("a range from 0 is not spaced by ratio", () => {
  const rows = rowsOf(DECLARED, { space: { alpha: { low: 0, high: 1 } } });
  expect(rows.alpha.range.log).toBe(false);
});

test("typed values keep their types, and a slip reaches the server as it was typed", () => {
  expect(parseValues(" 1e-5, 0;true  cbow, 1o,")).toEqual([1e-5, 0, true, "cbow", "1o"]);
});

import { expect, test } from "vitest";
import { dimensionOf, type Measure } from "./dimension";
import { limitsOf } from "./limits";
import type { Extent, Value } from "./scale";

function brushed(measure: Partial<Measure>, values: Value[], extent: Extent) {
  const plain: Measure = { name: "", label: "", help: "", role: "hyperparameter", kind: "linear" };
  const dimension = dimensionOf({ ...plain, ...measure }, values);
  return limitsOf(dimension, dimension.scale.span(extent)!);
}

test("a hyperparameter's brush ends where its axis does, and a metric's stays open", () => {
  expect(brushed({ usual: [2, 15] }, [2, 5, 10], [0, 1])).toEqual({ low: 2, high: 15 });
  expect(brushed({ role: "metric" }, [1, 2], [0, 1])).toEqual({ low: 1, high: Number.MAX_VALUE });
});

test("categories are listed, and n/a is no value to train", () => {
  const kinds = [null, "cbow", "skipgram"];
  expect(brushed({ kind: "category" }, kinds, [0, 0.6])).toEqual(["cbow"]);
  expect(brushed({}, [null, 3, 4], [0, 1])).toEqual({ low: 3, high: 4 });
  expect(brushed({}, [null, 3, 4], [0, 0.05])).toBeUndefined();
});

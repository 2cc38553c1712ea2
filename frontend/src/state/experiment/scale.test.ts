import { describe, expect, test } from "vitest";
import { dimensionOf, type Measure } from "./dimension";
import { makeScale, type Scale, type Value, within } from "./scale";

const labels = (scale: Scale) => scale.ticks(8).map(({ label }) => label);
const METRIC: Measure = { name: "m", label: "m", help: "", role: "metric", kind: "linear" };

describe("a value that does not apply", () => {
  test.each<[string, Value[]]>([
    ["a missing metric", [0.2, null, 0.4]],
    ["lockf without pretrained vectors", [0, null, 1]],
    ["one model with a value", [0.5, null, 0.5]],
  ])("%s goes through a slot of its own", (_, values) => {
    const { positions, scale } = dimensionOf(METRIC, values);
    expect(positions.every((at) => at >= 0 && at <= 1)).toBe(true);
    expect(positions[1]).toBeLessThan(Math.min(positions[0], positions[2]) - 0.1);
    expect(scale.ticks(8)[0]).toEqual({ at: positions[1], label: "n/a" });
  });

  test("is not brushed along with zero", () => {
    const scale = makeScale([null, 0, 1], "linear");
    const span = scale.span([scale.place(0) - 0.01, 0.5])!;
    expect([null, 0, 1].map((value) => within(value, span))).toEqual([false, true, false]);
  });
});

test.each<[Value[], string]>([
  [[0.025], "0.025"],
  [[100, 100, 100], "100"],
  [["cbow", "cbow"], "cbow"],
  [[null], "n/a"],
])("the constant axis %j has one centred tick", (values, label) => {
  for (const kind of ["linear", "log", "rank", "category"] as const) {
    expect(makeScale(values, kind, { usual: [1, 2] }).ticks(8)).toEqual([{ at: 0.5, label }]);
  }
});

test("a log axis has a slot for 0, and spaces the rest by ratio", () => {
  const scale = makeScale([0, 1e-5, 1e-3], "log", { usual: [1e-4] });
  const [zero, least, middle, most] = [0, 1e-5, 1e-4, 1e-3].map(scale.place);
  expect(zero).toBeLessThan(least - 0.1);
  expect(middle - least).toBeCloseTo(most - middle);
  expect(labels(scale)).toEqual(["0", "1e-5", "0.0001", "0.001"]);
});

describe("metrics of 0.1, 0.2 and 5,000", () => {
  const values = [0.1, 0.2, 5000];

  test("are offered a log and a rank scale", () => {
    expect(dimensionOf(METRIC, values).kinds).toEqual(["linear", "log", "rank"]);
    expect(dimensionOf(METRIC, values, "rank").positions[1]).toBeCloseTo(0.5);
  });

  test("have ticks in plain digits", () => {
    expect(labels(makeScale(values, "rank"))).toEqual(["0.1", "0.2", "5000"]);
    expect(labels(makeScale(values, "log"))).toEqual(
      expect.arrayContaining(["0.1", "1", "10", "100", "1000"]),
    );
  });

  test("leave the log scale when one turns negative", () => {
    expect(dimensionOf(METRIC, [-0.1, ...values], "log").scale.kind).toBe("linear");
  });
});

test("integers get no fractional ticks", () => {
  expect(labels(makeScale([1, 2, 3], "linear", { integer: true }))).toEqual(["1", "2", "3"]);
});

test("the axis reaches the usual values that no model has tried", () => {
  expect(makeScale([2, 3], "linear", { usual: [2, 5, 10] }).place(3)).toBeLessThan(0.2);
});

describe("a brush", () => {
  test.each(["linear", "log", "rank"] as const)(
    "keeps just what it covers on a %s axis",
    (kind) => {
      const values = [null, 0, 0.003, 0.01, 0.07, 0.3, 1];
      const scale = makeScale(values, kind);
      for (let from = 0; from < 1; from += 0.0437) {
        for (let to = from; to < 1.05; to += 0.0613) {
          const span = scale.span([from, to]);
          const covered = values.filter((v) => from <= scale.place(v) && scale.place(v) <= to);
          expect(values.filter((value) => span && within(value, span))).toEqual(covered);
        }
      }
    },
  );

  test("keeps its values when a new model stretches the axis", () => {
    const before = makeScale([0, 10], "linear");
    const after = makeScale([0, 10, 100], "linear");
    const [from, to] = after.extent(before.span([before.place(2), before.place(6)])!);
    expect([from, to]).toEqual([expect.closeTo(after.place(2)), expect.closeTo(after.place(6))]);
  });

  test("takes in a new best model if it reaches the top", () => {
    expect(within(0.9, makeScale([0.1, 0.5], "linear").span([0.5, 1])!)).toBe(true);
  });

  test("between two categories selects nothing", () => {
    expect(makeScale(["cbow", "skipgram"], "category").span([0.4, 0.6])).toBeUndefined();
  });
});

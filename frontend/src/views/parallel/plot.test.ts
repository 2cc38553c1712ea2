import { expect, test } from "vitest";
import { binsOf, stacked, stepped } from "../../state/experiment/bins";
import { dimensionOf, type Measure } from "../../state/experiment/dimension";
import { arrange, HEATMAP, moved, ordered } from "./arrangement";
import { paintCells } from "./cells";
import { dendrogramPath } from "./dendrogram";
import { bundled, lineOf, nearestLine } from "./lines";

const RETRO: Measure = {
  name: "retro",
  label: "",
  help: "",
  role: "hyperparameter",
  kind: "linear",
};

test("the keyboard's brush enters an axis, moves, stretches and stops at the end", () => {
  const axis = dimensionOf(RETRO, [0.5, null, 0, 0.25, 0.5]);
  expect(stepped(axis, undefined, -1, false)).toEqual({ low: 0.5, high: 0.5 });
  expect(stepped(axis, undefined, 1, false)).toEqual({ low: null, high: null });
  expect(stepped(axis, { low: 0, high: 0.3 }, 1, false)).toEqual({ low: 0.25, high: 0.5 });
  expect(stepped(axis, { low: 0, high: 0.3 }, -1, true)).toEqual({ low: null, high: 0.25 });
  expect(stepped(axis, { low: 0.25, high: 0.5 }, 1, false)).toEqual({ low: 0.25, high: 0.5 });
});

test("a new axis joins the user's order after its usual neighbour", () => {
  const preferred = moved(["size", HEATMAP, "score"], HEATMAP, 0);
  const order = ordered(["size", "window", HEATMAP, "score"], preferred);
  expect(order).toEqual([HEATMAP, "size", "window", "score"]);
});

test("many axes widen the plot rather than crowd each other", () => {
  const { places, width } = arrange([..."abcdefghijklmnop", HEATMAP], 1000);
  expect(width).toBeGreaterThan(1000);
  expect(places[1].left - places[0].right).toBeGreaterThan(60);
  expect(places.at(-1)!.right).toBeLessThan(width);
});

test("a line is drawn whole through a missing value", () => {
  const { positions } = dimensionOf(RETRO, [0, null, 1]);
  const run = [0, 100].map((x) => ({ x, ys: positions }));
  expect(lineOf(1, false)(run)).toBe(`M0,${positions[1]}L100,${positions[1]}`);
});

test("a histogram has a bar on each tried value, and none on the untried ones", () => {
  const retro = dimensionOf({ ...RETRO, usual: [0.25] }, [0, 0, 0.5, 1, 1]);
  const bins = binsOf(retro);
  expect(bins.map(({ members }) => members)).toEqual([[0, 1], [2], [3, 4]]);
  expect((bins[1].extent[0] + bins[1].extent[1]) / 2).toBeCloseTo(retro.scale.place(0.5));
});

test("a bar starts with its best models, and ends with those that have no value", () => {
  expect(stacked([0, null, 1, 0.8])).toEqual([
    { start: 0, length: 2, shade: 1 },
    { start: 2, length: 1, shade: 0 },
    { start: 3, length: 1, shade: null },
  ]);
});

test("bundling draws similar lines together, and leaves their ends in place", () => {
  const run = [0, 100].map((x) => ({ x, ys: [10, 30, 90] }));
  const [from, middle, to] = bundled(run, 100);
  expect([from, to]).toEqual(run);
  expect(middle.ys[1] - middle.ys[0]).toBeLessThan(5);
  expect(middle.ys[2]).toBe(90);
});

test("the pointer finds the nearest line that is kept", () => {
  const run = [
    { x: 0, ys: [0, 4] },
    { x: 100, ys: [100, 104] },
  ];
  expect(nearestLine([run], [0, 1], 50, 51)).toBe(0);
  expect(nearestLine([run], [1], 50, 51)).toBe(1);
  expect(nearestLine([run], [0, 1], 50, 90)).toBeUndefined();
});

test("the dendrogram forks at each merge's distance", () => {
  const merges = [
    { left: 0, right: 2, distance: 1 },
    { left: 1, right: 3, distance: 4 },
  ];
  expect(dendrogramPath(merges, [10, 50, 30], 40)).toBe("M40,10H30V30H40M40,50H0V20H30");
});

test("cells fill their bands, and a row without height paints nothing", () => {
  const image = { data: new Uint8ClampedArray(4 * 4 * 4), width: 4 };
  paintCells(
    image,
    [
      [0, 2],
      [2, 2],
      [3, 4],
    ],
    [
      [0, 2],
      [3, 4],
    ],
    9,
    (row, column) => 2 * row + column,
  );
  expect(new Uint32Array(image.data.buffer).join("")).toBe("0091" + "0091" + "9999" + "4495");
});

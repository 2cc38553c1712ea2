import { cross, lab, pairs, range, rgb } from "d3";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { kindColour, SCORED_KINDS } from "../state/experiment/kinds";
import { classColour, farToNear, GREY, ramp } from "./palette";

/** Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB. */
const VISIONS = {
  "all three cones": [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  deuteranopia: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  tritanopia: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
};
/** CIE76. It is about that of the nearest two among Okabe and Ito's seven colours. */
const APART = 16;
const CLASSES = [...range(10).map(classColour), GREY];

const found = (path, pattern) =>
  readFileSync(new URL(path, import.meta.url), "utf8").match(pattern);

const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
const encoded = (value) => (value <= 0.00313 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055);

function seen(colour, matrix) {
  const { r, g, b } = rgb(colour);
  const [red, green, blue] = [r, g, b].map((value) => linear(value / 255));
  const channel = (at) => matrix[at] * red + matrix[at + 1] * green + matrix[at + 2] * blue;
  return lab(rgb(...[0, 3, 6].map((at) => 255 * encoded(channel(at)))).clamp());
}

function alike(colours, matrix) {
  return cross(colours, colours).filter((pair) => {
    const [one, other] = pair.map((colour) => seen(colour, matrix));
    return (
      pair[0] < pair[1] && Math.hypot(one.l - other.l, one.a - other.a, one.b - other.b) < APART
    );
  });
}

test("the simulation confuses a red with a green", () => {
  const pair = ["#d62728", "#2ca02c"];
  expect(alike(pair, VISIONS["all three cones"])).toHaveLength(0);
  expect(alike(pair, VISIONS.deuteranopia)).toHaveLength(1);
});

test.each(Object.entries(VISIONS))("ten classes and grey stay apart with %s", (_, matrix) => {
  expect(alike(CLASSES, matrix)).toEqual([]);
});

test.each(Object.entries(VISIONS))("A and B stay apart from the classes with %s", (_, matrix) => {
  const groups = found("../app.css", /(?<=--group-[ab]: )#\w{6}/g);
  expect(groups).toHaveLength(4);
  for (const theme of [groups.slice(0, 2), groups.slice(2)]) {
    expect(alike([...CLASSES, ...theme], matrix)).toEqual([]);
  }
});

test("notebooks use the same colours", () => {
  const colours = found("../../../libs/tacit/notebook/figures.py", /#\w{6}/g);
  expect(colours.slice(0, CLASSES.length)).toEqual(CLASSES);
});

test.each(Object.entries(VISIONS))("ramps and labels can be read with %s", (_, matrix) => {
  for (const dark of [false, true]) {
    const labels = SCORED_KINDS.map((kind) => kindColour(kind, SCORED_KINDS).match(/#\w+/g)[+dark]);
    const steps = [0, 0.25, 0.5, 0.75, 1];
    expect(alike(labels, matrix)).toEqual([]);
    expect(alike(steps.map(farToNear(dark)), matrix)).toEqual([]);
    const lightness = steps.map((share) => seen(ramp(dark)(share), matrix).l);
    for (const [lower, higher] of pairs(lightness)) {
      expect(dark ? higher - lower : lower - higher).toBeGreaterThan(8);
    }
  }
});

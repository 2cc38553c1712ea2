import { randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { nextToward, type Box, overlap, placeLabels } from "./placement";

test("in a crowd, no label covers another or leaves the panel", () => {
  const random = randomLcg(0.5);
  const wishes = range(200).map(() => {
    return { x: 500 * random(), y: 300 * random(), width: 30 + 50 * random(), height: 15 };
  });
  const boxes = placeLabels(wishes, 500, 300).filter((box): box is Box => Boolean(box));
  expect(boxes.length).toBeGreaterThan(30);
  for (const [index, box] of boxes.entries()) {
    expect(boxes.slice(0, index).some((other) => overlap(box, other))).toBe(false);
    expect(Math.min(box.x, box.y, 500 - box.x - box.width, 285 - box.y)).toBeGreaterThanOrEqual(0);
  }
});

test("labelled words on one spot are all named", () => {
  const wishes = range(10).map(() => ({ x: 200, y: 150, width: 60, height: 17, vital: true }));
  expect(placeLabels(wishes, 400, 300)).not.toContain(undefined);
});

test("an arrow leads to the word ahead rather than a nearer one aside, and stops at the edge", () => {
  const [from, ahead, aside] = [
    { x: 0, y: 0 },
    { x: 30, y: 2 },
    { x: 5, y: 20 },
  ];
  const words = [from, ahead, aside];
  expect(nextToward(words, from, [1, 0])).toBe(ahead);
  expect(nextToward(words, from, [0, 1])).toBe(aside);
  expect(nextToward(words, from, [-1, 0])).toBeUndefined();
});

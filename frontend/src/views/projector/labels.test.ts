import { cross, randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { boxesOf, placeNames, shared } from "./labels";

const ROOM = { x: 0, y: 0, width: 500, height: 400 };
const wish = (x, y) => ({ cluster: { x, y, width: 30, height: 30 }, width: 110, height: 30 });

test("a stray point does not stretch its cluster's box", () => {
  const members = Int32Array.from(range(102), (index) => (index < 101 ? 0 : -1));
  const [box] = boxesOf(1, members, (index) => (index < 100 ? [index, 7] : [9999, 9999]));
  expect(box).toEqual({ x: 2, y: 7, width: 96, height: 0 });
});

test("a name stands clear of the cluster that is in its usual place", () => {
  const wishes = [wish(200, 200), wish(200, 160)];
  const [box] = placeNames(wishes, ROOM, []);
  expect(wishes.map(({ cluster }) => shared(box, cluster))).toEqual([0, 0]);
});

test("in a crowd, names stay in the room and apart, and one out of sight gets no place", () => {
  const random = randomLcg(1);
  const wishes = [wish(-200, 0), ...range(40).map(() => wish(470 * random(), 370 * random()))];
  const [outside, ...others] = placeNames(wishes, ROOM, []);
  const boxes = others.filter(Boolean);
  expect(outside).toBeUndefined();
  expect(boxes.length).toBeGreaterThan(12);
  for (const box of boxes) expect(shared(box, ROOM)).toBeCloseTo(110 * 30);
  expect(cross(boxes, boxes).filter(([one, other]) => one !== other && shared(one, other))).toEqual(
    [],
  );
});

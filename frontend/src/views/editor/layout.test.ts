import { cross, lab, randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { layOut, shade } from "./layout";

function randomTree(seed) {
  const random = randomLcg(seed);
  const nodes = [{ id: 0, parent: null, rows: 1000 }];
  for (const id of range(1, 40)) {
    const parent = nodes[Math.floor(random() ** 2 * nodes.length)];
    nodes.push({ id, parent: parent.id, rows: Math.floor(parent.rows * random()) });
  }
  return nodes;
}

test.each(range(20))("no two pies of random tree %i overlap", (seed) => {
  const { placed, height } = layOut(randomTree(seed), 48);
  for (const [one, other] of cross(placed, placed).filter(([one, other]) => one !== other)) {
    const distance = Math.hypot(one.x - other.x, one.y - other.y);
    expect(distance).toBeGreaterThanOrEqual(one.radius + other.radius);
  }
  expect(placed.every(({ y, radius }) => y >= radius && y + radius <= height)).toBe(true);
});

test("a higher mean is darker", () => {
  const lightness = [-1.5, -0.5, 0, 0.5, 1.5].map((z) => lab(shade("#efb118", z)).l);
  expect(lightness).toEqual(lightness.toSorted((a, b) => b - a));
  expect(lightness[0] - lightness[4]).toBeGreaterThan(40);
});

import { max } from "d3";
import type { Schemas } from "../../api/types";

/** An SVG path with the root at x = 0, and leaf i at x = `width`, y = `leaves[i]`. */
export function dendrogramPath(merges: Schemas["Merge"][], leaves: number[], width: number) {
  const tallest = max(merges, (merge) => merge.distance) || 1;
  const nodes = leaves.map((y) => ({ x: width, y }));
  const forks = merges.map(({ left, right, distance }) => {
    const [a, b, x] = [nodes[left], nodes[right], width * (1 - distance / tallest)];
    nodes.push({ x, y: (a.y + b.y) / 2 });
    return `M${a.x},${a.y}H${x}V${b.y}H${b.x}`;
  });
  return forks.join("");
}

import { interpolateLab, lab } from "d3";
import type { TreeNode } from "../../api/types";

export const HUB_RADIUS = 14;
/** Room under a parent's pie for its name. */
const CAPTION = 18;
const [MARGIN, GAP, LONGEST_LINK] = [12, 8, 26];

export interface Placed {
  node: TreeNode;
  x: number;
  y: number;
  radius: number;
  parent?: Placed;
}

/**
 * The tree from left to right, so that any number of classes stack up with their names beside
 * them. A pie's area above the smallest legible one follows its share of the rows.
 */
export function layOut(nodes: TreeNode[], largest: number): { placed: Placed[]; height: number } {
  const smallest = HUB_RADIUS + 7;
  const radiusOf = ({ rows }: TreeNode) =>
    Math.sqrt(smallest ** 2 + ((largest ** 2 - smallest ** 2) * rows) / nodes[0].rows);
  const link = Math.min(LONGEST_LINK, 0.65 * largest);
  const placed: Placed[] = [];

  /** Places a subtree from `top` down, and returns where it ends. */
  function place(self: Placed, top: number): number {
    placed.push(self);
    const children = nodes.filter(({ parent }) => parent === self.node.id);
    const own = 2 * self.radius + (children.length ? CAPTION : 0);
    const x = self.x + self.radius + link + Math.max(0, ...children.map(radiusOf));
    const first = placed.length;
    let bottom = top - GAP;
    for (const node of children) {
      bottom = place({ node, x, y: 0, radius: radiusOf(node), parent: self }, bottom + GAP);
    }
    const spare = Math.max(0, 2 * self.radius - (bottom - top));
    for (const below of placed.slice(first)) below.y += spare / 2;
    // A parent of many stays near the top, where it is in sight without scrolling.
    self.y = top + Math.max(self.radius, Math.min((bottom - top) / 2, 220));
    return Math.max(bottom + spare, self.y - self.radius + own);
  }

  const root = { node: nodes[0], x: MARGIN + largest, y: 0, radius: largest };
  return { height: place(root, MARGIN) + MARGIN, placed };
}

/** A slice's colour: darker the higher its mean, within 1.5 standard deviations of the table's. */
export function shade(colour: string, z: number): string {
  const share = Math.max(-1, Math.min(1, z / 1.5));
  const middle = interpolateLab(colour, "white")(0.25);
  return interpolateLab(
    middle,
    share < 0 ? "white" : lab(colour).darker(2.2),
  )(Math.abs(share) * 0.92);
}

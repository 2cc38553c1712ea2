/** Where the words' labels go, so that none covers another. */
import { least } from "d3";
import type { Step } from "../../ui/keys";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The point that a label names, and the label's size. */
export interface Wish extends Box {
  /** Whether to search further afield before giving up. */
  vital?: boolean;
}

const DOT = 3;
const DISTANCES = [4, 12, 22];
const FURTHER = [32, 42, 54, 68, 84, 102, 124];
/** Right, left, above, below, then the corners. */
const DIRECTIONS = [0, 4, 6, 2, 7, 1, 5, 3].map((eighths) => [
  Math.cos((eighths * Math.PI) / 4),
  Math.sin((eighths * Math.PI) / 4),
]);

export const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const inside = (box: Box, width: number, height: number) =>
  box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;

/** A box for each label that has room, where earlier ones have the first claim. */
export function placeLabels(wishes: Wish[], width: number, height: number): (Box | undefined)[] {
  const dots = wishes.map(({ x, y }) => ({
    x: x - DOT,
    y: y - DOT,
    width: 2 * DOT,
    height: 2 * DOT,
  }));
  const taken: Box[] = [];
  const isFree = (box: Box) =>
    inside(box, width, height) && !taken.some((other) => overlap(box, other));
  const isClear = (box: Box) => isFree(box) && !dots.some((dot) => overlap(box, dot));
  return wishes.map((wish) => {
    const places = candidates(wish);
    const box = places.find(isClear) ?? (wish.vital ? places.find(isFree) : undefined);
    if (box) taken.push(box);
    return box;
  });
}

function candidates({ x, y, width, height, vital }: Wish): Box[] {
  return (vital ? [...DISTANCES, ...FURTHER] : DISTANCES).flatMap((distance) =>
    DIRECTIONS.map(([across, down]) => ({
      x: x + across * distance + ((Math.round(across) - 1) * width) / 2,
      y: y + down * distance + ((Math.round(down) - 1) * height) / 2,
      width,
      height,
    })),
  );
}

/** The nearest of the points that lie in a direction. One off to the side counts as further. */
export function nextToward<T extends { x: number; y: number }>(
  points: T[],
  from: T,
  [right, down]: Step,
) {
  const ahead = ({ x, y }: T) => (x - from.x) * right + (y - from.y) * down;
  const aside = ({ x, y }: T) => Math.abs((x - from.x) * down + (y - from.y) * right);
  return least(
    points.filter((point) => ahead(point) > 0),
    (point) => ahead(point) + 2 * aside(point),
  );
}

/** The point of a box that is nearest to (x, y), where a leader line ends. */
export const nearestEdge = (box: Box, x: number, y: number) => ({
  x: Math.max(box.x, Math.min(box.x + box.width, x)),
  y: Math.max(box.y, Math.min(box.y + box.height, y)),
});

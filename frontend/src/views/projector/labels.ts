/** Where the clusters' names go. Everything is in pixels. */
import { least, quantileSorted, range, sum } from "d3";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Wish {
  /** What the label names. */
  cluster: Box;
  width: number;
  height: number;
}

const GAPS = [9, 24];
/** A cluster's box leaves out this share of its points on each side, and so its strays. */
const TAIL = 0.02;
const POINTS_MEASURED = 20_000;

/** The box around each cluster, given every point's cluster (or -1) and a way to its place. */
export function boxesOf(
  count: number,
  members: Int32Array,
  placeOf: (index: number) => number[],
): Box[] {
  const places = range(count).map(() => [] as number[][]);
  const every = Math.ceil(members.length / POINTS_MEASURED);
  for (const index of range(0, members.length, every)) places[members[index]]?.push(placeOf(index));
  return places.map((own) => {
    const [[x, right], [y, bottom]] = [0, 1].map((axis) => {
      const sorted = own.map((place) => place[axis]).sort((one, other) => one - other);
      return [TAIL, 1 - TAIL].map((share) => quantileSorted(sorted, share) ?? NaN);
    });
    return { x, y, width: right - x, height: bottom - y };
  });
}

/** The area that two boxes share. */
export function shared(one: Box, other: Box): number {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return across > 0 && down > 0 ? across * down : 0;
}

/**
 * A box within `room` for each label: beside its cluster, where it hides the fewest points.
 * Earlier labels have the first claim. One whose cluster is out of sight, or that has no free
 * place, gets none.
 */
export function placeNames(wishes: Wish[], room: Box, obstacles: Box[]): (Box | undefined)[] {
  const taken = [...obstacles];
  const grown = wishes.map(({ cluster }) => padded(cluster, 8));
  // Each cluster counts alike, so that no label hides a small one whole.
  const hidden = (box: Box) => sum(grown, (each) => shared(box, each) / (each.width * each.height));
  return wishes.map((wish, index) => {
    if (!shared(grown[index], room)) return undefined;
    const free = around(wish)
      .map((box) => ({
        ...box,
        x: Math.max(room.x, Math.min(room.x + room.width - box.width, box.x)),
        y: Math.max(room.y, Math.min(room.y + room.height - box.height, box.y)),
      }))
      .filter((box) => !taken.some((other) => shared(box, other)));
    const best = least(free, hidden);
    if (best) taken.push(padded(best, 2));
    return best;
  });
}

const padded = ({ x, y, width, height }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/** Above, below, right, left and the corners; first near, then farther off. */
function around({ cluster, width, height }: Wish): Box[] {
  return GAPS.flatMap((gap) => {
    const { x, y, width: across, height: down } = padded(cluster, gap);
    const [left, centre, right] = [x - width, x + (across - width) / 2, x + across];
    const [above, middle, below] = [y - height, y + (down - height) / 2, y + down];
    const xs = [centre, centre, right, left, right, left, right, left];
    const ys = [above, below, middle, middle, above, above, below, below];
    return xs.map((_, index) => ({ x: xs[index], y: ys[index], width, height }));
  });
}

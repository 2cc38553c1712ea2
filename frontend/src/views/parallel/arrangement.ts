/** The order of the plot's axes, and where each one stands. */

/** The heatmap's name among the axes. No hyperparameter or metric has an empty one. */
export const HEATMAP = "";

const MARGIN = { left: 68, right: 56 };
const LEAST_GAP = 72;
const HEATMAP_WIDTH = { least: 340, share: 0.38, most: 820 };

export interface Place {
  name: string;
  left: number;
  /** Equal to `left`, except for the heatmap. */
  right: number;
}

/** `names` in the user's order, where a name that is new to it follows its usual predecessor. */
export function ordered(names: string[], preferred: string[]): string[] {
  const order = preferred.filter((name) => names.includes(name));
  names.forEach((name, index) => {
    if (!order.includes(name)) order.splice(order.indexOf(names[index - 1]) + 1, 0, name);
  });
  return order;
}

export const moved = (order: string[], name: string, index: number) =>
  order.filter((other) => other !== name).toSpliced(Math.max(0, index), 0, name);

/** The places, and the width that they need, which is more than `available` for many axes. */
export function arrange(order: string[], available: number): { places: Place[]; width: number } {
  const gaps = order.length - 1;
  const margins = MARGIN.left + MARGIN.right;
  const { least, share, most } = HEATMAP_WIDTH;
  const spare = available - margins - gaps * LEAST_GAP;
  const heatmap = order.includes(HEATMAP)
    ? Math.max(least, Math.min(most, available * share, spare))
    : 0;
  const width = Math.max(available, margins + heatmap + gaps * LEAST_GAP);
  const gap = (width - margins - heatmap) / (gaps || 1);
  let right = gaps ? MARGIN.left - gap : (width - heatmap) / 2 - gap;
  const places = order.map((name) => {
    const left = right + gap;
    right = left + (name === HEATMAP ? heatmap : 0);
    return { name, left, right };
  });
  return { places, width };
}

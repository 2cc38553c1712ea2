/** How prominent a word is on the map, from most to least. */
export const STANDINGS = ["query", "marked", "plain"] as const;
export type Standing = (typeof STANDINGS)[number];

const TYPE = {
  query: { weight: 700, size: 20 },
  marked: { weight: 600, size: 14 },
  plain: { weight: 400, size: 12 },
};
const PADDING = { x: 6, y: 3 };
const ruler = new OffscreenCanvas(1, 1).getContext("2d")!;

export const idOf = (word: string) => `word-${encodeURIComponent(word)}`;

export const fontOf = (standing: Standing) =>
  `${TYPE[standing].weight} ${TYPE[standing].size}px system-ui, Inter, sans-serif`;

export function labelSize(word: string, standing: Standing) {
  ruler.font = fontOf(standing);
  return {
    width: ruler.measureText(word).width + PADDING.x,
    height: TYPE[standing].size + PADDING.y,
  };
}

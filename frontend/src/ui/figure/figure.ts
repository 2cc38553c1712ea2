/** Any element with a `data-chart` title, as an image file. */
import { max, sort, sum } from "d3";
import { tick } from "svelte";
import { theme } from "../../state/theme.svelte";
import { resolution } from "../canvas.svelte";
import { node, placed } from "./svg";
import { trace } from "./trace";

export interface Figure {
  title: string;
  svg: string;
  width: number;
  height: number;
}

/** A figure's pixels to each of the page's. */
const DENSITY = 2;
const MARGIN = 8;
/** Browsers give no larger canvas. */
const LONGEST_SIDE = 16_000;

/** The largest first. */
export const outermostCharts = () =>
  sort(
    document.querySelectorAll<HTMLElement>("[data-chart]:not([data-chart] *, dialog *)"),
    (chart) => -chart.offsetWidth * chart.offsetHeight,
  );

export async function figuresOf(charts: HTMLElement[]): Promise<Figure[]> {
  resolution.least = DENSITY;
  try {
    await tick();
    // WebGL draws in the next frame.
    await new Promise(requestAnimationFrame);
    return charts.map((chart) => unrolled(chart, () => figureOf(chart)));
  } finally {
    resolution.least = 0;
  }
}

function figureOf(chart: HTMLElement): Figure {
  const title = chart.dataset.chart!;
  const { x, y, width, height } = placed(chart.getBoundingClientRect(), -MARGIN);
  const svg = node(
    "svg",
    { width, height, viewBox: [x, y, width, height].join(" ") },
    node("title", {}, title),
    node("rect", { x, y, width, height, fill: theme.colour("--panel") }),
    trace(chart),
  );
  return { title, svg: new XMLSerializer().serializeToString(svg), width, height };
}

/** Call `read` while a chart is large enough that none of it is scrolled out of sight. */
function unrolled<T>(chart: HTMLElement, read: () => T): T {
  const parts = [...chart.querySelectorAll<HTMLElement>("*")]
    .filter((part) => getComputedStyle(part).overflow.includes("auto") && part.clientHeight)
    .map((part) => ({
      part,
      across: part.scrollWidth - part.clientWidth,
      down: part.scrollHeight - part.clientHeight,
    }))
    .filter(({ across, down }) => across || down);
  const across = max(parts, (each) => each.across) ?? 0;
  const grown = [...parts, { part: chart, across, down: sum(parts, (each) => each.down) }].map(
    ({ part, across, down }) => {
      const { width, height } = part.getBoundingClientRect();
      const before = { css: part.style.cssText, left: part.scrollLeft, top: part.scrollTop };
      return { part, before, width: width + across, height: height + down };
    },
  );
  for (const { part, width, height } of grown) {
    part.style.cssText += `flex: none; max-height: none; width: ${width}px; height: ${height}px`;
  }
  try {
    return read();
  } finally {
    for (const { part, before } of grown) part.style.cssText = before.css;
    for (const { part, before } of grown) part.scrollTo(before.left, before.top);
  }
}

export const svgUrl = ({ svg }: Figure) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export async function pngUrl(figure: Figure): Promise<string> {
  const image = Object.assign(new Image(), { src: svgUrl(figure) });
  await image.decode();
  const density = Math.min(DENSITY, LONGEST_SIDE / Math.max(figure.width, figure.height));
  const [width, height] = [figure.width, figure.height].map((side) => Math.round(side * density));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")!.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL();
}

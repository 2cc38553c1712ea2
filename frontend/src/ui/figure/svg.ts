/** The pieces of a standalone SVG file. */
import { rgb } from "d3";

export type Attributes = Record<string, string | number | undefined>;

/** What XML has no way to write. */
const UNWRITABLE = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export function node(tag: string, attributes: Attributes, ...children: (Node | string)[]) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    const text = typeof value === "number" ? String(+value.toFixed(3)) : value;
    if (text !== undefined) made.setAttribute(name, text);
  }
  for (const child of children) {
    made.append(typeof child === "string" ? child.replace(UNWRITABLE, "\ufffd") : child);
  }
  return made;
}

export const placed = ({ x, y, width, height }: DOMRect, inset = 0) => ({
  x: x + inset,
  y: y + inset,
  width: Math.max(0, width - 2 * inset),
  height: Math.max(0, height - 2 * inset),
});

/** Drawing programs cannot read `color(srgb …)`, which is what a mixed colour computes to. */
export const plainColours = (css: string) =>
  css.replace(/color\(srgb (\S+) (\S+) ([^\s)]+)(?: \/ ([^)]+))?\)/g, (_, r, g, b, alpha = 1) =>
    rgb(255 * r, 255 * g, 255 * b, +alpha).formatRgb(),
  );

export const isVisible = (colour: string) => rgb(plainColours(colour)).opacity > 0;

/** A computed `linear-gradient(to right, …)`, or a hatching of `repeating-linear-gradient`. */
export function gradient(id: string, css: string): SVGElement {
  const stops = [...plainColours(css).matchAll(/(rgba?\([^)]*\))(?: ([\d.]+)px)?/g)];
  const period = Number(stops.at(-1)![2]);
  const angle = (parseFloat(css.split("(")[1]) * Math.PI) / 180;
  const hatching = css.startsWith("repeating") && {
    gradientUnits: "userSpaceOnUse",
    spreadMethod: "repeat",
    x2: period * Math.sin(angle),
    y2: -period * Math.cos(angle),
  };
  const marks = stops.map(([, colour, at], index) => {
    const offset = hatching ? Number(at) / period : index / (stops.length - 1);
    return node("stop", { offset, "stop-color": colour });
  });
  return node("linearGradient", { id, ...hatching }, ...marks);
}

const INHERITED = [
  ...["fill", "fill-opacity", "fill-rule", "stroke", "stroke-opacity", "stroke-width"],
  ...["stroke-dasharray", "stroke-linecap", "stroke-linejoin", "paint-order", "visibility"],
  ...["font-family", "font-size", "font-style", "font-weight", "text-anchor", "dominant-baseline"],
];
const OWN_DEFAULTS = { opacity: "1", rx: "auto", "stop-color": "rgb(0, 0, 0)" };
const NOT_COPIED = /^(class|style|role|tabindex|aria-.*|data-.*)$/;

/** The computed styles that an element of the copy would not otherwise have. */
export function paintOf(style: CSSStyleDeclaration, parent?: CSSStyleDeclaration): Attributes {
  const inherited = INHERITED.map((name) => [name, parent?.getPropertyValue(name)]);
  return Object.fromEntries(
    [...inherited, ...Object.entries(OWN_DEFAULTS)].map(([name, otherwise]) => {
      const value = style.getPropertyValue(name!);
      return [name, value === otherwise ? undefined : plainColours(value)];
    }),
  );
}

/** Copies of an SVG element's children, which need no style sheet. */
export function inlined(parent: Element): (Node | string)[] {
  const above = getComputedStyle(parent);
  return [...parent.childNodes].flatMap<Node | string>((child) => {
    if (child instanceof Text) return child.data;
    if (!(child instanceof SVGElement) || child instanceof SVGTitleElement) return [];
    const style = getComputedStyle(child);
    if (style.display === "none") return [];
    const own = [...child.attributes].filter(({ name }) => !NOT_COPIED.test(name));
    const attributes = Object.fromEntries(own.map(({ name, value }) => [name, value]));
    return node(child.tagName, { ...attributes, ...paintOf(style, above) }, ...inlined(child));
  });
}

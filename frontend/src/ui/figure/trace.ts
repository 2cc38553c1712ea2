/**
 * Redraw part of the page as plain SVG: boxes as rectangles, text as text, canvases as images.
 * A `foreignObject` would be shorter, but only browsers can show one.
 */
import { group, max, min, sort } from "d3";
import {
  type Attributes,
  gradient,
  inlined,
  isVisible,
  node,
  paintOf,
  placed,
  plainColours,
} from "./svg";

const LEFT_OUT = ".screen-only, [popover], dialog, [role=tooltip], [role=toolbar]";
/** How far down its box a line of text stands. */
const BASELINE = 0.79;
const SIDES = ["Top", "Right", "Bottom", "Left"] as const;

type Style = CSSStyleDeclaration;

/** In the window's coordinates. */
export function trace(root: HTMLElement): SVGElement {
  const definitions = node("defs", {});
  const define = (make: (id: string) => SVGElement) =>
    `url(#${definitions.appendChild(make(`d${definitions.childElementCount}`)).id})`;

  function draw(element: HTMLElement | SVGSVGElement): SVGElement[] {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.visibility === "hidden") return [];
    if (element.matches(LEFT_OUT)) return [];
    if (style.rotate !== "none") return [drawRotated(element, style)];

    const box = element.getBoundingClientRect();
    let content = contentOf(element, style, box);
    if (style.overflowX !== "visible" && content.length) {
      const clip = define((id) => node("clipPath", { id }, node("rect", placed(box))));
      content = [node("g", { "clip-path": clip }, ...content)];
    }
    const fills = [
      ...(isVisible(style.backgroundColor) ? [plainColours(style.backgroundColor)] : []),
      ...(style.backgroundImage.includes("linear-gradient")
        ? [define((id) => gradient(id, style.backgroundImage))]
        : []),
    ];
    const rx = cornerOf(style, box);
    const grounds = fills.map((fill) => node("rect", { ...placed(box), rx, fill }));
    const all = [...grounds, ...content, ...edgesOf(element, style, box)];
    return style.opacity === "1" ? all : [node("g", { opacity: style.opacity }, ...all)];
  }

  /** Only an upright element can be measured. */
  function drawRotated(element: HTMLElement | SVGSVGElement, style: Style): SVGElement {
    const [angle, own] = [parseFloat(style.rotate), element.style.rotate];
    element.style.rotate = "none";
    const { x, y } = element.getBoundingClientRect();
    const [across, down] = style.transformOrigin.split(" ").map(parseFloat);
    const upright = draw(element);
    element.style.rotate = own;
    return node("g", { transform: `rotate(${angle} ${x + across} ${y + down})` }, ...upright);
  }

  function contentOf(element: Element, style: Style, box: DOMRect): SVGElement[] {
    if (element instanceof SVGSVGElement) {
      const { a, b, c, d, e, f } = element.getScreenCTM()!;
      const transform = `matrix(${[a, b, c, d, e, f]})`;
      return [node("g", { ...paintOf(style), opacity: undefined, transform }, ...inlined(element))];
    }
    if (element instanceof HTMLCanvasElement) {
      const look = {
        preserveAspectRatio: "none",
        style: `image-rendering:${style.imageRendering}`,
      };
      return [node("image", { ...placed(box), ...look, href: element.toDataURL() })];
    }
    if (element instanceof HTMLSelectElement || element instanceof HTMLInputElement) {
      return drawField(element, style, box);
    }
    const layer = (child: Node) =>
      child instanceof Element ? Number(getComputedStyle(child).zIndex) || 0 : 0;
    return sort(element.childNodes, layer).flatMap((child) => {
      if (child instanceof Text) return drawText(child, style, box);
      return child instanceof HTMLElement || child instanceof SVGSVGElement ? draw(child) : [];
    });
  }

  return node("g", {}, definitions, ...draw(root));
}

function cornerOf({ borderTopLeftRadius: radius }: Style, { width, height }: DOMRect) {
  return parseFloat(radius) * (radius.endsWith("%") ? Math.min(width, height) / 100 : 1);
}

function edgesOf(element: Element, style: Style, box: DOMRect): SVGElement[] {
  const stroke = (colour: string, width: number) => {
    return { fill: "none", stroke: plainColours(colour), "stroke-width": width };
  };
  const frame = (colour: string, width: number, inset: number) =>
    node("rect", { ...placed(box, inset), rx: cornerOf(style, box), ...stroke(colour, width) });
  const borders = SIDES.map((side) => {
    const [colour, width] = [style[`border${side}Color`], parseFloat(style[`border${side}Width`])];
    return { side, colour, width };
  }).filter(({ colour, width }) => width && isVisible(colour));

  const edges =
    borders.length === SIDES.length
      ? [frame(borders[0].colour, borders[0].width, borders[0].width / 2)]
      : borders.map(({ side, colour, width }) => {
          const { x, y, width: across, height: down } = placed(box, width / 2);
          const d =
            side === "Top" || side === "Bottom"
              ? `M${box.left},${side === "Top" ? y : y + down}H${box.right}`
              : `M${side === "Left" ? x : x + across},${box.top}V${box.bottom}`;
          return node("path", { d, ...stroke(colour, width) });
        });
  if (style.outlineStyle === "solid" && !element.matches(":focus")) {
    const [width, offset] = [style.outlineWidth, style.outlineOffset].map(parseFloat);
    edges.push(frame(style.outlineColor, width, -offset - width / 2));
  }
  return edges;
}

function lettering(style: Style, place: Attributes, text: string): SVGElement {
  const font = {
    "font-family": style.fontFamily,
    "font-size": style.fontSize,
    "font-weight": style.fontWeight,
    "font-style": style.fontStyle,
  };
  return node("text", { ...place, ...font, fill: plainColours(style.color) }, text);
}

/** A `text` for each line, as the browser broke them. */
function drawText(text: Text, style: Style, box: DOMRect): SVGElement[] {
  const range = new Range();
  const letters = [...text.data.matchAll(/\S/gu)].map(({ 0: letter, index }) => {
    range.setStart(text, index);
    range.setEnd(text, index + letter.length);
    return { start: index, end: index + letter.length, at: range.getBoundingClientRect() };
  });
  const { scrollWidth, clientWidth } = text.parentElement!;
  const cut = style.textOverflow === "ellipsis" && scrollWidth > clientWidth;
  const shown = letters.filter(
    ({ at }) => !cut || at.right < box.right - parseFloat(style.fontSize),
  );
  return [...group(shown, ({ at }) => at.top).values()].map((line) => {
    const [x, right] = [min(line, ({ at }) => at.left)!, max(line, ({ at }) => at.right)!];
    const y = line[0].at.top + BASELINE * line[0].at.height;
    const words = text.data.slice(line[0].start, line.at(-1)!.end);
    // The length holds the layout where the reader has other fonts.
    return lettering(
      style,
      { x, y, textLength: cut ? undefined : right - x },
      cut ? `${words}…` : words,
    );
  });
}

/** A control's value, which says what the chart shows. */
function drawField(field: HTMLSelectElement | HTMLInputElement, style: Style, box: DOMRect) {
  const middle = box.top + box.height / 2;
  if (field instanceof HTMLInputElement && field.type === "range") {
    const share = (field.valueAsNumber - +field.min) / (+field.max - +field.min);
    const track = { x: box.x, y: middle - 2, height: 4, rx: 2, fill: style.accentColor };
    return [
      node("rect", { ...track, width: box.width, opacity: 0.2 }),
      node("rect", { ...track, width: box.width * share }),
    ];
  }
  const value = field instanceof HTMLSelectElement ? field.selectedOptions[0]?.text : field.value;
  const x = box.x + field.clientLeft + parseFloat(style.paddingLeft);
  return [lettering(style, { x, y: middle + 0.35 * parseFloat(style.fontSize) }, value ?? "")];
}

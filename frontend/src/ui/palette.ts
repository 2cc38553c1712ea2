import { hcl, interpolateInferno, interpolateLab, interpolatePuBuGn, piecewise } from "d3";

export const GREY = "#9498a0";
/** They stay apart from each other, and from grey, without any one of the eye's kinds of cone. */
const FIRST =
  "#2f6ff1 #fbb900 #d95100 #50ddb8 #8249a8 #ff856b #057366 #b4c2ff #90461c #c483f7".split(" ");
const GOLDEN_ANGLE = 137.508;

/** A class's colour. Past the palette, hues step around the wheel at alternating lightness. */
export function classColour(slot: number): string {
  if (slot < FIRST.length) return FIRST[slot];
  return hcl((slot * GOLDEN_ANGLE) % 360, 52, [48, 76, 62][slot % 3]).formatHex();
}

/** From low (0) to high (1), without the end that would vanish into the background. */
export const ramp = (dark: boolean) => (share: number) =>
  dark ? interpolateInferno(0.2 + 0.78 * share) : interpolatePuBuGn(0.33 + 0.67 * share);

/** From far (0, red) to near (1, blue), through a neutral that does not outshine either. */
export const farToNear = (dark: boolean): ((share: number) => string) =>
  piecewise(
    interpolateLab,
    dark
      ? ["#fb7185", "#9f3a4c", "#334155", "#2f6fb5", "#7dc4ff"]
      : ["#b2182b", "#ea9577", "#ebe8e6", "#7db5d6", "#1d5fa3"],
  );

export const gradient = (colourAt: (share: number) => string) =>
  `linear-gradient(to right, ${[0, 0.25, 0.5, 0.75, 1].map((share) => colourAt(share)).join()})`;

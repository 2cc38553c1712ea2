import { classColour } from "../../ui/palette";
import type { Label } from "./model";

/** The kinds of label that make triples. The initial of each is its key. */
export const SCORED_KINDS = ["synonym", "antonym"];

export const kindOfKey = ({ key }: KeyboardEvent) =>
  SCORED_KINDS.find((kind) => kind[0] === key.toLowerCase());

/** Purple, since a red and a green look alike to one man in twelve. */
const TONES = ["light-dark(#15803d, #4ade80)", "light-dark(#a21caf, #e879f9)"];
/** The palette's slots that cannot be taken for a synonym, an antonym or the query. */
const OWN_SLOTS = [0, 6, 8, 3];

export const kindsOf = (labels: Label[]) => [
  ...new Set([...SCORED_KINDS, ...labels.map(({ kind }) => kind)]),
];

export function kindColour(kind: string, kinds: string[]): string {
  const index = Math.max(0, kinds.indexOf(kind));
  return TONES[index] ?? classColour(OWN_SLOTS[(index - TONES.length) % OWN_SLOTS.length]);
}

import { fromBase64, toBase64 } from "./address/codec";

export const NONE = 0;
export const A = 1;
export const B = 2;
export type Group = typeof A | typeof B;

/** Each table row's group. It outlives any one picture, and is replaced whole. */
export type Selection = Uint8Array;

/** What was drawn to select a group, in the picture's own coordinates. */
export interface Lasso {
  group: Group;
  outline: [x: number, y: number][];
}

/** Put rows in a group, in place of its old ones unless `add`. They leave the other group. */
export function select(old: Selection, group: Group, rows: Iterable<number>, add = false) {
  const selection = add ? old.slice() : old.map((each) => (each === group ? NONE : each));
  for (const row of rows) selection[row] = group;
  return selection;
}

export const swapped = (selection: Selection) => selection.map((each) => each && A + B - each);

/** Those of `rows` that are in a group. */
export const membersOf = (selection: Selection, group: Group, rows: Int32Array) =>
  rows.filter((row) => selection[row] === group);

/** A and B as a bit per row, in Base64, as the server stores sets of rows. */
export function packed(selection: Selection): string[] | undefined {
  const groups = [A, B].map((group) => {
    const bytes = new Uint8Array((selection.lastIndexOf(group) + 8) >> 3);
    for (let row = 0; row < 8 * bytes.length; row++) {
      if (selection[row] === group) bytes[row >> 3] |= 128 >> (row & 7);
    }
    return toBase64(bytes);
  });
  return groups.some(Boolean) ? groups : undefined;
}

/** Undefined if the groups hold a row that the table lacks. */
export function unpacked(groups: string[], tableRows: number): Selection | undefined {
  const selection = new Uint8Array(tableRows);
  for (const [index, group] of [A, B].entries()) {
    const bytes = fromBase64(groups[index]);
    for (let row = 0; row < 8 * bytes.length; row++) {
      if (!(bytes[row >> 3] & (128 >> (row & 7)))) continue;
      if (row >= tableRows) return undefined;
      selection[row] = group;
    }
  }
  return selection;
}

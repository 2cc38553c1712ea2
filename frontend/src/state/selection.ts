/** The loops are written out: on a million rows, the typed arrays' own methods take far longer. */
import { fromBase64, toBase64 } from "./address/codec";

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
export function select(old: Selection, group: Group, rows: ArrayLike<number>, add = false) {
  const selection = old.slice();
  if (!add && old.includes(group)) {
    for (let row = 0; row < old.length; row++) selection[row] &= ~group;
  }
  for (let at = 0; at < rows.length; at++) selection[rows[at]] = group;
  return selection;
}

export const swapped = (selection: Selection) => selection.map((each) => each && A + B - each);

/** Those of `rows` that are in any of the groups, given as `A`, `B` or `A | B`. */
export function membersOf(selection: Selection, groups: number, rows: Int32Array): Int32Array {
  if (![A, B].some((group) => group & groups && selection.includes(group))) return rows.slice(0, 0);
  const members = new Int32Array(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    // Neighbouring rows fall on either side by chance, so a branch would be mispredicted.
    members[count] = rows[at];
    count += Number((selection[rows[at]] & groups) !== 0);
  }
  return members.subarray(0, count);
}

/** Ascending rows as a bit each, in Base64, as the server takes a set of rows. */
export function bitsOf(rows: Int32Array): string {
  const bytes = new Uint8Array(((rows.at(-1) ?? -1) + 8) >> 3);
  for (let at = 0; at < rows.length; at++) bytes[rows[at] >> 3] |= 128 >> (rows[at] & 7);
  return toBase64(bytes);
}

/** The same for A and for B, with the rows that have left the picture, unless both are empty. */
export function packed(selection: Selection): string[] | undefined {
  const groups = [A, B].map((group) => {
    const end = selection.includes(group) ? selection.lastIndexOf(group) + 1 : 0;
    const bytes = new Uint8Array((end + 7) >> 3);
    for (let row = 0; row < end; row++) {
      bytes[row >> 3] |= Number(selection[row] === group) << (7 - (row & 7));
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

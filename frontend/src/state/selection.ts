export const NONE = 0;
export const A = 1;
export const B = 2;
export type Group = typeof A | typeof B;

/** Each table row's group. It outlives any one picture, and is replaced whole. */
export type Selection = Uint8Array;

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

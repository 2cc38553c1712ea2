import type { Selection } from "../../state/selection";

/** How a point is drawn. The vertex shader knows these numbers. */
const Mark = { dimmed: 0, plain: 1, a: 2, b: 3, found: 4 } as const;

interface Standing {
  selection: Selection;
  /** Whether any row of the picture is selected. */
  selected: boolean;
  /** A mask of the rows that a search has found. */
  found: Uint8Array | undefined;
  flagged: number[];
}

/** A byte for each table row. If any rows stand out, the others are dimmed. */
export function marksOf({ selection, selected, found, flagged }: Standing): Uint8Array {
  const others = found || selected || flagged.length ? Mark.dimmed : Mark.plain;
  const ofGroup = Uint8Array.of(others, Mark.a, Mark.b);
  const marks = new Uint8Array(selection.length);
  for (let row = 0; row < marks.length; row++) marks[row] = ofGroup[selection[row]];
  if (found) for (let row = 0; row < marks.length; row++) if (found[row]) marks[row] = Mark.found;
  for (const row of flagged) if (marks[row] === Mark.dimmed) marks[row] = Mark.plain;
  return marks;
}

import type { SplitEvidence, TreeNode } from "../api/types";
import { percent } from "./format";

const PAIRS_NAMED = 3;

/** The verdict on one split, as sentences. */
export function describeSplit(split: SplitEvidence, nodes: TreeNode[]): string[] {
  if (split.supported === null) return ["Not tested.", split.note!];
  const nameOf = (id: number) => `“${nodes.find((node) => node.id === id)?.condition}”`;
  const pairs = split.confused.map((pair) => pair.map(nameOf).join(" from "));
  const more = pairs.length > PAIRS_NAMED ? `, or ${pairs.length - PAIRS_NAMED} more pairs` : "";
  return [
    `${split.supported ? "Supported" : "Not supported"}: the features predict this split with ` +
      `${percent(split.score)} accuracy, against ${percent(split.chance)} by chance.`,
    pairs.length ? `They cannot tell ${pairs.slice(0, PAIRS_NAMED).join(", ")}${more}.` : "",
    split.note ?? "",
  ].filter(Boolean);
}

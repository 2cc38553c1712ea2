import type { Snippet } from "svelte";
import type { TreeNode } from "../../api/types";

/** What each way of drawing the tree is given. */
export interface DrawingProps {
  /** What a click on a node does. */
  action: "Split" | "Delete" | "Select";
  onpick: (node: TreeNode, event: MouseEvent) => void;
  /** Shown below the tree. */
  children: Snippet;
}

import type { BarChart, Binning, Column, Tree } from "../../api/types";

export type BinMethod = NonNullable<Binning["method"]>;
/** Each bar's class, by position, or `LEFT_OUT`. */
export type Assignment = number[];
export const LEFT_OUT = -1;

/** With no more values than this, each is offered as a class of its own. */
const FEW_VALUES = 30;
const FEW_CODES = 16;

export const BIN_METHODS: Record<Column["type"], Partial<Record<BinMethod, string>>> = {
  number: {
    round: "Round numbers",
    equal: "Equal width",
    quantile: "Quantiles",
    edges: "Typed edges",
    categories: "Categories",
  },
  date: { year: "Year", month: "Month", weekday: "Weekday" },
  category: { categories: "Categories" },
  text: { categories: "Categories" },
};

/** How many classes to suggest at first; null for one per bar. */
export function usualGroups({ type, distinct }: Column): number | null {
  return type !== "date" && distinct <= (type === "number" ? FEW_CODES : FEW_VALUES) ? null : 2;
}

/** The nodes from the root down to one; none if the tree lacks it. */
export function pathTo(tree: Tree, id: number): Tree[] {
  if (tree.id === id) return [tree];
  const below = tree.split?.children.flatMap((child) => pathTo(child, id)) ?? [];
  return below.length ? [tree, ...below] : [];
}

export const findNode = (tree: Tree, id: number) => pathTo(tree, id).at(-1);

/** What decides a node's rows, as text. Ids are used again, so they alone do not. */
export function ruleOf(tree: Tree, id: number): string {
  const steps = pathTo(tree, id).map(({ bars, split, id: each }) =>
    each === id ? [bars] : [bars, split!.attribute, split!.bins],
  );
  return JSON.stringify(steps);
}

/** The binning that makes these very bins again. */
export function binningOf(bins: BarChart["bins"]): Binning {
  if (bins.kind === "levels") return { method: bins.part ?? "categories", values: bins.values };
  return bins.edges.length ? { method: "edges", edges: bins.edges } : { method: "round" };
}

export function assignmentOf(classes: number[][], bars: number): Assignment {
  const assignment = Array<number>(bars).fill(LEFT_OUT);
  classes.forEach((own, position) => own.forEach((bar) => (assignment[bar] = position)));
  return assignment;
}

/** The bars of each class that has any. */
export function classesOf(assignment: Assignment): number[][] {
  const classes: number[][] = [];
  assignment.forEach((position, bar) => position >= 0 && (classes[position] ??= []).push(bar));
  return classes.filter(Boolean);
}

/** Edges as people type them: “20k 51.5k; 1e6”. Throws, naming what it cannot be sure of. */
export function parseEdges(text: string): number[] {
  const parts = text.replaceAll("−", "-").split(/[\s;]+|,(?=\s|$)/);
  return parts.filter(Boolean).map((part) => {
    if (part.includes(",")) {
      throw new Error(
        `“${part}” could be one number or several. Put a space between edges, ` +
          "use a point for decimals, and leave out thousands separators.",
      );
    }
    const value = Number(part.replace(/(?<=\d)k$/i, "e3").replace(/(?<=\d)M$/, "e6"));
    if (!Number.isFinite(value)) throw new Error(`“${part}” is not a number.`);
    return value;
  });
}

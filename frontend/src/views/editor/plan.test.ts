import { expect, test } from "vitest";
import { assignmentOf, classesOf, LEFT_OUT, parseEdges, ruleOf } from "./plan";

test("edges are read as people type them", () => {
  expect(parseEdges(" 20k, 51.5K; −3 1.5M 1e6,")).toEqual([20_000, 51_500, -3, 1_500_000, 1e6]);
});

test.each(["51,000", "1,5", "10,20,30"])("%s is not guessed at", (text) => {
  expect(() => parseEdges(text)).toThrow("one number or several");
});

test("a word is no edge", () => {
  expect(() => parseEdges("5 high")).toThrow("“high” is not a number");
});

test("a class that has lost all its bars is dropped", () => {
  const assignment = assignmentOf([[0], [1], [2, 3]], 5);
  expect(assignment).toEqual([0, 1, 2, 2, LEFT_OUT]);
  expect(classesOf(assignment.with(1, LEFT_OUT))).toEqual([[0], [2, 3]]);
});

test("a node's rule changes with the splits above it, and with nothing else", () => {
  const tree = (edge, child = {}) => {
    const children = [{ id: 1, bars: [0], ...child }];
    return { id: 0, split: { attribute: "age", bins: { edges: [edge] }, children } };
  };
  const rule = ruleOf(tree(30), 1);
  expect(ruleOf(tree(30, { name: "Young", split: { children: [] } }), 1)).toBe(rule);
  for (const other of [tree(40), tree(30, { bars: [1] }), tree(30, { id: 2 })]) {
    expect(ruleOf(other, 1)).not.toBe(rule);
  }
});

import { expect, test } from "vitest";
import { assignmentOf, classesOf, LEFT_OUT, parseEdges } from "./plan";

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

import { expect, test } from "vitest";
import { completed } from "./completion";

test.each([
  ["kin", "king", "king"],
  ["king -que", "queen", "king -queen"],
  ["king –que", "queen", "king –queen"],
  ["good,ba", "bad", "good,bad"],
  ["a well-ma", "well-made", "a well-made"],
])("%s completed with %s is %s", (text, word, query) => {
  expect(completed(text, word)).toBe(query);
});

import { expect, test } from "vitest";
import { A, B, membersOf, select, swapped } from "./selection";

const old = Uint8Array.of(A, A, B, B, 0);

test("a new lasso replaces its group and takes its rows from the other", () => {
  expect([...select(old, A, [2, 4])]).toEqual([0, 0, A, B, A]);
});

test("Shift adds to a group", () => {
  expect([...select(old, B, [4], true)]).toEqual([A, A, B, B, B]);
});

test("rows that have left the picture are not members", () => {
  expect([...membersOf(swapped(old), B, Int32Array.of(1, 2, 4))]).toEqual([1]);
});

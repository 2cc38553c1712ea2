import { expect, test } from "vitest";
import { compact, formatCell, percent, rounded } from "./format";

test("years get no separator, and fractions no prefix", () => {
  expect([1957, 51381.5, 0.123456, 1e-5].map((value) => rounded(value))).toEqual([
    "1957",
    "51,382",
    "0.123",
    "1e-5",
  ]);
  expect([1957, 20_000, 1.5e6, 0.1].map(compact)).toEqual(["1957", "20k", "1.5M", "0.1"]);
});

test("a share is never rounded to all or nothing", () => {
  expect([0, 0.001, 0.5, 0.999, 1].map(percent)).toEqual(["0%", "<1%", "50%", ">99%", "100%"]);
});

test("a cell keeps a long id, and shows a time only if it has one", () => {
  expect(formatCell(1234567890123456789n, "number")).toBe("1234567890123456789");
  expect(formatCell(Date.UTC(2020, 2, 4), "date")).toBe("2020-03-04");
  expect(formatCell(Date.UTC(2020, 2, 4, 9, 30), "date")).toBe("2020-03-04 09:30:00");
});

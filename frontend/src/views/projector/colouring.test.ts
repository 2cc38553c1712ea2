import { range } from "d3";
import { expect, test } from "vitest";
import { byColumn, colourBytes } from "./colouring";

const all = (values) => Int32Array.from(values.keys());
const greys = (share) => `rgb(${share * 255}, 0, 0)`;

test("one outlier does not squeeze the scale", () => {
  const values = [...range(200), 666_666, null];
  const { codes, scale, entries } = byColumn(
    { type: "number", distinct: 201 },
    values,
    all(values),
    greys,
  );
  expect(new Set(codes.slice(0, 200)).size).toBe(scale.steps);
  expect(scale.high).toBe("≥ 196");
  expect(entries[codes[201]]).toMatchObject({ label: "missing", count: 1 });
});

test("rare categories share one colour", () => {
  const values = [...range(30).map((index) => `v${index}`), "v29", "v29"];
  const { codes, entries } = byColumn({ type: "category" }, values, all(values), greys);
  expect(entries[codes[29]]).toMatchObject({ label: "v29", count: 3 });
  expect(entries.find(({ label }) => label === "other").count).toBe(12);
});

test("each row gets its entry's colour as bytes", () => {
  const entries = [{ colour: "#010203" }, { colour: "#0a0b0c" }];
  const bytes = colourBytes({ codes: Uint8Array.of(1, 0), entries });
  expect([...bytes]).toEqual([10, 11, 12, 255, 1, 2, 3, 255]);
});

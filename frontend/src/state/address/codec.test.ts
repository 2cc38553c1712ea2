import { randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { A, B, bitsOf, packed, unpacked } from "../selection";
import { decode, encode, readings, type Shelf } from "./codec";

const stored: string[] = [];
const shelf: Shelf = {
  put: async (text) => String(stored.push(text) - 1),
  get: async (digest) => stored[Number(digest)],
};

test.each([
  30,
  true,
  "",
  "30",
  "z.word",
  "s.1",
  "é & 😀=+",
  "long ".repeat(99),
  { a: [null, 1e308] },
])("%j comes back through an address", async (value) => {
  const search = String(new URLSearchParams({ name: await encode(value, shelf) }));
  const text = new URLSearchParams(search).get("name")!;
  expect(readings(await decode(text, shelf))).toContainEqual(value);
});

test("a selection among a million rows comes back from a few characters", async () => {
  const random = randomLcg(0.5);
  const selection = Uint8Array.from({ length: 1_000_003 }, () => [0, A, B][(random() * 3) | 0]);
  const text = await encode(packed(selection), shelf);
  expect(text.length).toBeLessThan(20);
  const back = unpacked((await decode(text, shelf)) as string[], selection.length)!;
  expect(back.every((group, row) => group === selection[row])).toBe(true);
});

test("rows are packed as NumPy packs bits, and must be in the table", () => {
  const selection = Uint8Array.of(A, 0, 0, 0, 0, 0, 0, A, 0, B);
  const bits = packed(selection)!;
  expect(bits).toEqual([btoa("\x81"), btoa("\x00\x40")]);
  expect(bitsOf(Int32Array.of(9))).toBe(bits[1]);
  expect(unpacked(bits, 9)).toBeUndefined();
});

test("text that is cut short or altered is never taken for another value", async () => {
  const value = range(60);
  const text = await encode(value, shelf);
  for (const at of range(2, text.length)) {
    expect(await decode(text.slice(0, at), shelf)).toBeUndefined();
    const altered = `${text.slice(0, at)}A${text.slice(at + 1)}`;
    expect((await decode(altered, shelf)) ?? value).toEqual(value);
  }
});

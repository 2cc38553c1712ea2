import * as v from "valibot";

export const between = (least: number, most: number) =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));

export const finite = v.pipe(v.number(), v.finite());

export const keyOf = <Key extends string>(options: Record<Key, unknown>) =>
  v.picklist(Object.keys(options) as Key[]);

export const names = v.pipe(
  v.array(v.string()),
  v.check((all) => new Set(all).size === all.length),
);

export const flags = v.record(v.string(), v.boolean());

import { ascending, descending } from "d3";
import type { Measure } from "../../state/experiment/dimension";
import { isPending, type Model, valueOf } from "../../state/experiment/model";

export interface Sorting {
  /** Without a measure, the load order. */
  by: Measure | "starred" | undefined;
  descending: boolean;
}

/** Running models come first, and those without the value last, whichever the direction. */
export function sorted(models: Model[], { by, descending: down }: Sorting): Model[] {
  const key = (model: Model) =>
    by === "starred" ? model.starred : by ? valueOf(model, by) : model.number;
  const tier = (model: Model) =>
    model.state === "running" ? 0 : isPending(model) || key(model) === null ? 2 : 1;
  const direction = down ? descending : ascending;
  return models.toSorted((a, b) => tier(a) - tier(b) || direction(key(a)!, key(b)!) || 0);
}

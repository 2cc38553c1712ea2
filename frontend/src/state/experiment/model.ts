import type { Schemas } from "../../api/types";
import type { Measure } from "./dimension";
import type { Value } from "./scale";

export type Experiment = Schemas["ExperimentOut"];
export type Hyperparameter = Schemas["HyperparameterInfo"];
export type Label = Schemas["LabelOut"];
export type Model = Schemas["ModelOut"];

export const isPending = ({ state }: Model) => state === "queued" || state === "running";

export const valueOf = (model: Model, { name, role }: Measure): Value =>
  (role === "metric" ? model.metrics : model.hyperparameters)[name] ?? null;

export const measuresOf = (
  hyperparameters: Hyperparameter[],
  metrics: Experiment["metrics"],
): Measure[] => [
  ...hyperparameters.map(({ name, help, scale, type, usual }): Measure => {
    const integer = type === "integer";
    return { name, label: name, help, role: "hyperparameter", kind: scale, integer, usual };
  }),
  ...metrics.map(({ name, label, help, higher_is_better }): Measure => {
    return { name, label, help, role: "metric", kind: "linear", lowerIsBetter: !higher_is_better };
  }),
];

import type { components } from "./schema";

export type Schemas = components["schemas"];

export type BarChart = Schemas["BarChart"];
export type Binning = Schemas["Binning-Input"];
export type Cluster = Schemas["Cluster"];
export type Column = Schemas["ColumnProfile"];
export type Evidence = Schemas["Evidence"];
export type Example = Schemas["Example"];
export type Explanation = Schemas["Explanation"];
export type Factor = Schemas["Factor"];
export type Me = Schemas["MeOut"];
export type Method = NonNullable<Schemas["NewView"]["method"]>;
export type Pies = Schemas["Pies"];
export type Problem = Schemas["Problem"];
export type Project = Schemas["ProjectOut"];
export type Role = Project["role"];
export type SplitEvidence = Schemas["SplitEvidence"];
export type Study = Schemas["StudyOut"];
export type StudySettings = Pick<Study, "features" | "attributes" | "scaling" | "width">;
export type Table = Schemas["TableOut"];
export type Tree = Study["tree"];
export type TreeNode = Schemas["NodeOut"];
export type Job = Omit<Schemas["AnyJob"], "result">;

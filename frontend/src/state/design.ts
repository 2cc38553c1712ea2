import { api, at, ok } from "../api/client";
import type { Schemas, Study, StudySettings } from "../api/types";

/** What people choose about a study, which together with its table decides its pictures. */
export type Design = StudySettings & Pick<Study, "tree">;
export type Preview = Schemas["Preview"];

export function designOf({ tree, features, attributes, scaling, width }: Design): Design {
  return { tree, features, attributes, scaling, width };
}

export const sameDesign = (one: Design, other: Design) =>
  JSON.stringify(designOf(one)) === JSON.stringify(designOf(other));

/** The study as it would be with another design. */
export function preview({ id: study_id, version }: Study, design: Design): Promise<Preview> {
  const request = { ...at({ study_id }), body: { ...designOf(design), version } };
  return ok(api.POST("/api/v1/studies/{study_id}/previews", request));
}

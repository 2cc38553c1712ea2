import { arrow, AS_ARROW } from "../api/arrow";
import { api, at, ok } from "../api/client";
import { runJob, type Watch } from "../api/jobs";
import type { Schemas, Study } from "../api/types";

/** A finished view. Its arrays run in parallel, one entry for each row that it shows. */
export interface Picture {
  viewId: string;
  /** The study as it was projected. */
  study: Study;
  notes: string[];
  rows: Int32Array;
  nodes: Int32Array;
  x: Float32Array;
  y: Float32Array;
}

export async function loadPicture(
  study: Study,
  settings: Schemas["NewView"],
  watch: Watch,
): Promise<Picture> {
  const request = { ...at({ study_id: study.id }), body: { ...settings, version: study.version } };
  const job = await runJob(() => ok(api.POST("/api/v1/studies/{study_id}/views", request)), watch);
  const points = await arrow(
    api.GET("/api/v1/views/{view_id}/points", { ...at({ view_id: job.id }), ...AS_ARROW }),
  );
  const column = <T>(name: string) => points.getChild(name).toArray() as T;
  return {
    viewId: job.id,
    study,
    notes: job.result!.notes,
    rows: column("row"),
    nodes: column("node"),
    x: column("x"),
    y: column("y"),
  };
}

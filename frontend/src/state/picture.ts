import { arrow, AS_ARROW } from "../api/arrow";
import { api, at, ok } from "../api/client";
import { runJob, type Watch } from "../api/jobs";
import type { Method, Schemas, Study } from "../api/types";
import { designOf } from "./design";

export const METHODS: Record<Method, string> = {
  umap: "UMAP",
  tsne: "t-SNE",
  pca: "PCA",
  "umap-learn": "umap-learn",
};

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

/** `own` says that the study is not as the server has it. */
export async function loadPicture(
  { study, own }: { study: Study; own: boolean },
  settings: Schemas["NewView"],
  watch: Watch,
): Promise<Picture> {
  const [where, { version }] = [at({ study_id: study.id }), study];
  const start = () =>
    own
      ? api.POST("/api/v1/studies/{study_id}/previews/views", {
          ...where,
          body: { edit: { ...designOf(study), version }, view: settings },
        })
      : api.POST("/api/v1/studies/{study_id}/views", { ...where, body: { ...settings, version } });
  const job = await runJob(() => ok(start()), watch);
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

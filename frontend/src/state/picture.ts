import { bisectLeft } from "d3";
import { arrow, AS_ARROW } from "../api/arrow";
import { api, at, ok } from "../api/client";
import { runJob, type Watch } from "../api/jobs";
import { patiently } from "../api/patience";
import type { Method, Schemas, Study, TreeNode } from "../api/types";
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

export const nodeOf = (study: Study, id: number) => study.nodes.find((node) => node.id === id);

/** The class of a row that is in the picture. */
export const classOf = ({ study, rows, nodes }: Picture, row: number): TreeNode | undefined =>
  nodeOf(study, nodes[bisectLeft(rows, row)]);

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
  const request = { ...at({ view_id: job.id }), ...AS_ARROW };
  const read = () => arrow(api.GET("/api/v1/views/{view_id}/points", request));
  const points = await patiently(read, watch.signal);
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

import { sum } from "d3";
import type { Watch } from "./jobs";
import { upload } from "./transfer";
import type { Schemas } from "./types";

/** Store files in a project, one after another, and return the ids by which to use them. */
export async function stage(projectId: string, files: File[], watch: Watch): Promise<string[]> {
  const total = sum(files, (file) => file.size) || 1;
  const ids: string[] = [];
  let sent = 0;
  for (const file of files) {
    const name = encodeURIComponent(file.name.slice(-200));
    const url = `/api/v1/projects/${projectId}/uploads?name=${name}`;
    const report: Watch["report"] = (share, stage) =>
      watch.report((sent + share * file.size) / total, stage);
    ids.push((await upload<Schemas["UploadOut"]>(url, file, { ...watch, report })).id);
    sent += file.size;
  }
  return ids;
}

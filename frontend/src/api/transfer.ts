import { ApiError } from "./client";
import type { Watch } from "./jobs";

/** Post a file as the request's body. Unlike `fetch`, this can tell how much has been sent. */
export async function upload<T>(url: string, file: Blob, { signal, report }: Watch): Promise<T> {
  // A browser would read a refusal only after sending the whole file.
  const room = new URL(`room?size=${file.size}`, new URL(url, location.href));
  const answer = await fetch(room, { signal }).catch(() => undefined);
  if (answer?.status === 413) throw new ApiError(await answer.json());
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => report(loaded / total, "Uploading");
    request.onloadend = () => {
      if (request.status >= 200 && request.status < 300) resolve(request.response);
      else reject(new ApiError(request.response ?? undefined));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

export function download(url: string, name = ""): void {
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
}

import { ApiError } from "../../api/client";
import { pack } from "./codec";

/** Characters. A selection among a million rows would hold the page up for a frame. */
const LONG = 30_000;

/** As `pack`, but a long text is packed on another thread. */
export function packAside(json: string): Promise<string> {
  if (json.length < LONG) return pack(json);
  const worker = new Worker(new URL("./packer.worker.ts", import.meta.url), { type: "module" });
  return new Promise<string>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => reject(new ApiError(undefined));
    worker.postMessage(json);
  }).finally(() => worker.terminate());
}

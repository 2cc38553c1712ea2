import { ok } from "../../api/client";
import { patiently } from "../../api/patience";

const LULL_MS = 250;

/** Send a request that only reads, once typing or dragging has stopped, and through any outage. */
export async function afterLull<T>(
  signal: AbortSignal,
  send: () => Parameters<typeof ok<T>>[0],
): Promise<T> {
  await new Promise((resolve) => setTimeout(resolve, LULL_MS));
  return patiently(() => ok(send()), signal);
}

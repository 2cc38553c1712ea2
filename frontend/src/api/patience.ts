import { ApiError } from "./client";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
const AWAY = [undefined, 502, 503, 504];

/** Whether the server, or its database, could not be reached. */
const isOutage = (error: unknown) =>
  error instanceof ApiError && AWAY.includes(error.problem.status);

/** Longer after each failure, and uneven, so that browsers do not all return at once. */
export function pause(failures: number): Promise<void> {
  const longest = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
  return new Promise((resolve) => setTimeout(resolve, longest * (1 - Math.random() / 2)));
}

/** Repeat a request until an outage is over. Repeating it must do no harm. */
export async function patiently<T>(
  request: () => Promise<T>,
  signal: AbortSignal,
  onOutage?: () => void,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    signal.throwIfAborted();
    try {
      return await request();
    } catch (error) {
      if (!isOutage(error)) throw error;
    }
    onOutage?.();
    await pause(failures);
  }
}

import { api, ApiError, at, ok } from "./client";
import { patiently, pause } from "./patience";
import { listen } from "./socket";
import type { Job } from "./types";

/** How long work hears that it is no longer wanted, and says how far it is. */
export interface Watch {
  signal: AbortSignal;
  report: (fraction: number, stage: string) => void;
}

const isFinished = (job: Job) => job.state !== "queued" && job.state !== "running";

const lastStarts = new Map<string, Promise<unknown>>();

/**
 * Start a job that only reads, and wait for its success. The jobs of one `line` start in order, so
 * the newest supersedes the rest.
 */
export async function runJob<J extends Job>(
  start: () => Promise<J>,
  watch: Watch,
  line = "",
): Promise<J> {
  const waiting = () => watch.report(0, "Reconnecting");
  const started = Promise.resolve(lastStarts.get(line)).then(() =>
    patiently(start, watch.signal, waiting),
  );
  lastStarts.set(
    line,
    started.catch(() => undefined),
  );
  return settle(await started, watch);
}

/** Follow a job to its end, through any outage. */
export async function settle<J extends Job>(job: J, watch: Watch): Promise<J> {
  const read = () => ok(api.GET("/api/v1/jobs/{job_id}", at({ job_id: job.id })));
  for (let failures = 0; !isFinished(job); failures++) {
    watch.signal.throwIfAborted();
    job = await new Promise<J>((resolve) => {
      let latest = job;
      listen<J>(`/jobs/${job.id}/events`, watch.signal, (message) => {
        [latest, failures] = [message, 0];
        if (isFinished(latest)) resolve(latest);
        else watch.report(latest.progress, latest.stage);
      }).then(() => resolve(latest));
    });
    if (isFinished(job)) break;
    watch.signal.throwIfAborted();
    watch.report(job.progress, "Reconnecting");
    await pause(failures);
    job = { ...job, ...(await patiently(read, watch.signal)) };
  }
  if (job.state === "succeeded") return job;
  throw new ApiError(job.error ?? { status: 409, detail: "The job was cancelled." });
}

import { api, ApiError, at, ok } from "./client";
import type { Job } from "./types";

const RECONNECT_MS = 1000;

/** How long work hears that it is no longer wanted, and says how far it is. */
export interface Watch {
  signal: AbortSignal;
  report: (fraction: number, stage: string) => void;
}

export const isFinished = (job: Job) => job.state !== "queued" && job.state !== "running";

let lastStart: Promise<unknown> = Promise.resolve();

/** Start a job and wait for its success. Jobs start in order, so the newest supersedes the rest. */
export async function runJob<J extends Job>(start: () => Promise<J>, watch: Watch): Promise<J> {
  const started = lastStart.then(() => {
    watch.signal.throwIfAborted();
    return start();
  });
  lastStart = started.catch(() => undefined);
  return settle(await started, watch);
}

/** Follow a job to its end, through any loss of the connection. */
export async function settle<J extends Job>(job: J, watch: Watch): Promise<J> {
  while (!isFinished(job)) {
    watch.signal.throwIfAborted();
    job = await listen(job, watch);
    if (!isFinished(job) && !watch.signal.aborted) job = await reconnect(job, watch);
  }
  if (job.state === "succeeded") return job;
  throw new ApiError(job.error ?? { detail: "The job was cancelled." });
}

function listen<J extends Job>(job: J, { signal, report }: Watch): Promise<J> {
  return new Promise((resolve) => {
    const origin = location.origin.replace(/^http/, "ws");
    const socket = new WebSocket(`${origin}/api/v1/jobs/${job.id}/events`);
    socket.onmessage = (message) => {
      job = JSON.parse(message.data);
      if (signal.aborted) socket.close();
      else if (isFinished(job)) resolve(job);
      else report(job.progress, job.stage);
    };
    socket.onclose = () => resolve(job);
  });
}

async function reconnect<J extends Job>(job: J, watch: Watch): Promise<J> {
  watch.report(job.progress, "Reconnecting");
  await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  try {
    return { ...job, ...(await ok(api.GET("/api/v1/jobs/{job_id}", at({ job_id: job.id })))) };
  } catch (error) {
    if (((error as ApiError).problem.status ?? 500) < 500) throw error;
    return job;
  }
}

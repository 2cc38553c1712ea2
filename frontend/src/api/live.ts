import { api, at, ok } from "./client";
import { patiently, pause } from "./patience";
import { listen } from "./socket";

type List = "tables" | "studies" | "corpora" | "experiments" | "findings" | "jobs";
export type Topic = "project" | List | `study:${string}` | `experiment:${string}`;

export interface Follower {
  topics: Topic[];
  signal: AbortSignal;
  /** One of the topics has changed, or may have while there was no connection. */
  changed: () => void;
  connected: (now: boolean) => void;
}

/** Follow a project through any outage. It throws once the project is out of the user's reach. */
export async function follow(project_id: string, follower: Follower): Promise<never> {
  const { topics, signal } = follower;
  for (let failures = 0; ; failures++) {
    let first = true;
    await listen<{ changed: Topic[] }>(`/projects/${project_id}/events`, signal, ({ changed }) => {
      if (first) follower.connected(true);
      if (first || topics.some((topic) => changed.includes(topic))) follower.changed();
      [first, failures] = [false, 0];
    });
    signal.throwIfAborted();
    follower.connected(false);
    // Behind a proxy that refuses WebSockets, a list must still be read once.
    if (first && !failures) follower.changed();
    await pause(failures);
    // A refused WebSocket does not say why, and a request does.
    await patiently(() => ok(api.GET("/api/v1/projects/{project_id}", at({ project_id }))), signal);
  }
}

/** One run at a time. However many calls come during a run, one more run follows it. */
export function coalesced(work: () => Promise<unknown>): () => Promise<void> {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}

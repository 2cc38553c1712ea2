import { SvelteSet } from "svelte/reactivity";
import { coalesced, follow, type Topic } from "../api/live";
import { patiently } from "../api/patience";
import { Task } from "./task.svelte";

/** Stands for each follower that is waiting for the server to return. */
export const disconnected = new SvelteSet<AbortSignal>();

/**
 * While the component lives, call `refresh` after each change to a topic and after each outage.
 * `error` says why the subject can no longer be read: it was deleted, or access has ended.
 */
export function onChange(project_id: string, topics: Topic[], refresh: () => Promise<unknown>) {
  const outcome = $state<{ error?: Error }>({});
  $effect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const fail = (error: Error) => void (signal.aborted || (outcome.error = error));
    const reread = coalesced(async () => {
      await patiently(refresh, signal);
      outcome.error = undefined;
    });
    follow(project_id, {
      topics,
      signal,
      changed: () => reread().catch(fail),
      connected: (now) => disconnected[now ? "delete" : "add"](signal),
    })
      .catch(fail)
      .finally(() => disconnected.delete(signal));
    return () => controller.abort();
  });
  return outcome;
}

/** As `tracking`, and it reads again when one of the topics changes. */
export function following<T>(project_id: string, topics: Topic[], read: () => Promise<T>): Task<T> {
  const task = new Task<T>();
  const load = () => task.run(({ signal }) => patiently(read, signal));
  // The first reading waits until changes are heard of, lest one slip in between.
  let listening = $state(false);
  const live = onChange(project_id, topics, async () => (listening ? load() : (listening = true)));
  $effect(() => {
    if (listening) load();
    return () => task.stop();
  });
  $effect(() => {
    if (live.error) task.error = live.error;
  });
  return task;
}

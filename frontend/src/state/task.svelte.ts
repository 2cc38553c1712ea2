import type { Watch } from "../api/jobs";

type Work<T> = (watch: Watch) => Promise<T> | undefined;

/** The outcome of work that may be started again. Only the latest start counts. */
export class Task<T> {
  /** The last result, which stays while the next is on its way. */
  value = $state.raw<T>();
  error = $state.raw<Error>();
  running = $state(false);
  progress = $state.raw<{ fraction: number; stage: string }>();
  #controller?: AbortController;

  /** Where `work` returns no promise there is nothing to do, and the task is cleared. */
  async run(work: Work<T>): Promise<void> {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    this.running = true;
    const report = (fraction: number, stage: string) => {
      if (!signal.aborted) this.progress = { fraction, stage };
    };
    try {
      const promise = work({ signal, report });
      if (!promise) return this.clear();
      const value = await promise;
      if (!signal.aborted) [this.value, this.error] = [value, undefined];
    } catch (error) {
      if (!signal.aborted) this.error = error as Error;
    }
    if (!signal.aborted) this.stop();
  }

  stop(): void {
    this.#controller?.abort();
    this.running = false;
    this.progress = undefined;
  }

  clear(): void {
    this.stop();
    this.value = this.error = undefined;
  }
}

/** A task that runs now, and again when any state changes that `work` reads before it awaits. */
export function tracking<T>(work: Work<T>): Task<T> {
  const task = new Task<T>();
  $effect(() => {
    task.run(work);
    return () => task.stop();
  });
  return task;
}

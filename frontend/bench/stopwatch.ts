/** Runs inside the page, where Playwright's polling cannot blur a time. It imports nothing. */

export interface Lap {
  /** Milliseconds from the user's act to the frame that shows its result. */
  screen: number;
  /** Of those, how long a request or a job that the act had started was open. */
  server: number;
}

declare global {
  interface Window {
    /** It starts at the next act, and stops at a change after which the selector matches. */
    startStopwatch(shown: string): void;
    lap: Promise<Lap>;
  }
}

export function installStopwatch() {
  const ACTS = ["pointerdown", "pointermove", "pointerup", "keydown", "input", "change"];
  const jobs: { startTime: number; responseEnd: number }[] = [];

  window.WebSocket = class extends WebSocket {
    constructor(url: string) {
      super(url);
      const job = { startTime: performance.now(), responseEnd: Infinity };
      if (url.includes("/jobs/")) jobs.push(job);
      this.addEventListener("message", ({ data }) => {
        if (JSON.parse(data).state === "succeeded") job.responseEnd = performance.now();
      });
    }
  };

  const nextAct = () =>
    new Promise<number>((resolve) => {
      const hear = (event: Event) => {
        if (event.type === "pointermove" && !(event as PointerEvent).buttons) return;
        for (const type of ACTS) removeEventListener(type, hear, true);
        resolve(performance.now());
      };
      for (const type of ACTS) addEventListener(type, hear, true);
    });

  const frameThatShows = (selector: string) =>
    new Promise<number>((resolve) => {
      new MutationObserver((_, observer) => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now()));
      }).observe(document, {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      });
    });

  function waited(from: number, to: number): number {
    const requests = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
    const spans = [...requests.filter(({ name }) => name.includes("/api/")), ...jobs]
      .filter(({ startTime }) => startTime >= from)
      .sort((one, other) => one.startTime - other.startTime);
    let [total, reached] = [0, from];
    for (const { startTime, responseEnd } of spans) {
      const end = Math.max(reached, Math.min(responseEnd, to));
      total += Math.max(0, end - Math.max(reached, startTime));
      reached = end;
    }
    return total;
  }

  window.startStopwatch = (shown) => {
    performance.clearResourceTimings();
    window.lap = nextAct().then(async (began) => {
      const ended = await frameThatShows(shown);
      return { screen: ended - began, server: waited(began, ended) };
    });
  };
}

/** What the browser's benchmarks share. Each test prints one Markdown table, under its title. */
import { median } from "d3";
import { test as base } from "../e2e/fixtures";
import { installStopwatch, type Lap } from "./stopwatch";

/** A selector that matches while nothing on the page is waiting for a result. */
export const IDLE = "body:not(:has([aria-busy=true]))";

export interface Timing extends Lap {
  /** The main thread's processor time, less style and layout. It includes garbage collection. */
  script: number;
}

/** From the first input of `act` to the first change after which the CSS selector matches. */
export type Time = (act: () => Promise<unknown>, shown?: string) => Promise<Timing>;

interface Fixtures {
  time: Time;
  /** Print a row: these cells, and the medians of the timings. */
  print: (cells: Record<string, string>, ...timings: Timing[]) => void;
}

export const test = base.extend<Fixtures>({
  time: async ({ page, context }, use) => {
    await page.addInitScript(installStopwatch);
    await page.reload();
    const session = await context.newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });

    // Chromium's own ScriptDuration leaves out promises, in which most of the app runs.
    async function scriptSoFar() {
      const { metrics } = await session.send("Performance.getMetrics");
      const of = (kind: string) => metrics.find(({ name }) => name === `${kind}Duration`)!.value;
      return 1000 * (of("Task") - of("RecalcStyle") - of("Layout") - of("DevToolsCommand"));
    }

    await use(async (act, shown = IDLE) => {
      await page.evaluate((selector) => window.startStopwatch(selector), shown);
      const before = await scriptSoFar();
      await act();
      const lap = await page.evaluate(() => window.lap);
      return { ...lap, script: (await scriptSoFar()) - before };
    });
  },

  // eslint-disable-next-line no-empty-pattern
  print: async ({}, use, { title }) => {
    const line = (cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
    let headed = false;
    console.log(`### ${title}\n`);
    await use((cells, ...timings) => {
      const of = (key: keyof Timing) => duration(median(timings, (timing) => timing[key])!);
      const row = {
        ...cells,
        "On screen": of("screen"),
        "Its requests": of("server"),
        Script: of("script"),
      };
      if (!headed) [Object.keys(row), Object.keys(row).fill("---")].forEach(line);
      headed = true;
      line(Object.values(row));
    });
    console.log();
  },
});

function duration(milliseconds: number): string {
  const [amount, unit] = milliseconds < 1000 ? [milliseconds, "ms"] : [milliseconds / 1000, "s"];
  return `${amount.toFixed(amount >= 10 ? 0 : 1)} ${unit}`;
}

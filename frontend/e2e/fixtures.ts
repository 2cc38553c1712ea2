import { test as base, expect, type Page } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const TACIT = fileURLToPath(new URL("../../.venv/bin/tacit", import.meta.url));
/** Chromium's own remarks on drawing without a GPU. */
const BROWSER_NOISE = /GL Driver Message|GPU stall/;

/** A file among the real data sets. Without them, the test is skipped. */
export function dataFile(path: string): string {
  test.skip(!process.env.TACIT_DATA, "TACIT_DATA does not name the folder of real data sets");
  return join(process.env.TACIT_DATA!, path);
}

/** A list that collects the errors and warnings in a page's console. */
export function complaintsOf(page: Page, expectedStatuses: number[]): string[] {
  const complaints: string[] = [];
  page.on("pageerror", (error) => complaints.push(error.stack ?? error.message));
  page.on("console", (message) => {
    const text = message.text();
    const expected = expectedStatuses.some((status) => text.includes(`status of ${status}`));
    const serious = ["error", "warning"].includes(message.type());
    if (serious && !expected && !BROWSER_NOISE.test(text)) complaints.push(text);
  });
  return complaints;
}

export interface Options {
  /** The HTTP statuses that a test provokes on purpose, which the browser logs as errors. */
  expectedStatuses: number[];
}

/** Each test gets a signed-in page on a new project of a real server, and a clean console. */
export const test = base.extend<Options, { link: string }>({
  link: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const home = mkdtempSync(join(tmpdir(), "tacit-"));
      const server = spawn(TACIT, ["up", "--port", "0", "--home", home], {
        stdio: ["ignore", "pipe", "inherit"],
      });
      const [line] = await once(createInterface(server.stdout), "line");
      await use(line.match(/http\S+/)[0]);
      server.kill("SIGINT");
      await once(server, "exit");
      rmSync(home, { recursive: true });
    },
    { scope: "worker" },
  ],

  expectedStatuses: [[], { option: true }],

  baseURL: ({ link }, use) => use(new URL(link).origin),

  page: async ({ page, link, baseURL, expectedStatuses }, use, { title }) => {
    const complaints = complaintsOf(page, expectedStatuses);
    await page.request.get(link);
    const created = await page.request.post("/api/v1/projects", {
      data: { name: title },
      headers: { Origin: baseURL! },
    });
    const { id } = await created.json();
    await page.addInitScript((first) => (localStorage["tacit.project"] ??= first), id);
    await page.goto("/");
    await use(page);
    expect(complaints).toEqual([]);
  },
});

export { expect };

/** Tests on a real lab, with PostgreSQL, Redis and a worker, and a browser for each person. */

import { type APIResponse, test as base, expect, type Page } from "@playwright/test";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Role } from "../src/api/types";
import { complaintsOf, type Options } from "./fixtures";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PASSWORD = "a long enough password";

export interface Person {
  id: string;
  name: string;
  page: Page;
  /** Call the API with their session, and return the body of its success. */
  call: (method: string, path: string, data?: unknown) => ReturnType<APIResponse["json"]>;
}

interface Lab {
  url: string;
  token: string;
  /** What another `tacit` command needs to join it. */
  environment: Record<string, string>;
}

interface Fixtures extends Options {
  /** Opens a blank page in a browser of its own. Its console has to stay clean. */
  visitor: () => Promise<Page>;
  /** Makes a new user, who is signed in on a blank page. Their name starts with the label. */
  person: (label: string, choices?: { admin: boolean }) => Promise<Person>;
  /** Makes a project with an owner and a member of each role, all on its home page. */
  team: (...roles: Role[]) => Promise<{ projectId: string; people: Person[] }>;
}

export const test = base.extend<Fixtures, { lab: Lab }>({
  lab: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const lab = spawn(".venv/bin/python", ["-m", "tests.lab"], { cwd: ROOT });
      createInterface(lab.stderr).on("line", (line) => {
        if (!line.includes('"level": "info"')) console.error(line);
      });
      const ended = once(lab, "exit");
      const { value: line } = await createInterface(lab.stdout)[Symbol.asyncIterator]().next();
      expect(line, "the lab starts").toBeDefined();
      const { lacking, ...started } = JSON.parse(line);
      base.skip(Boolean(lacking), lacking);
      await use(started);
      lab.stdin.end();
      await ended;
    },
    { scope: "worker" },
  ],

  expectedStatuses: [[], { option: true }],

  baseURL: ({ lab }, use) => use(lab.url),

  visitor: async ({ browser, expectedStatuses }, use) => {
    const opened = new Map<Page, string[]>();
    await use(async () => {
      const page = await browser.newPage();
      opened.set(page, complaintsOf(page, expectedStatuses));
      return page;
    });
    for (const page of opened.keys()) await page.close();
    expect([...opened.values()].flat()).toEqual([]);
  },

  person: ({ lab, request, visitor }, use) =>
    use(async (label, choices) => {
      const page = await visitor();
      const call: Person["call"] = async (method, path, data) => {
        const options = { method, data, headers: { Origin: lab.url }, failOnStatusCode: true };
        const response = await page.request.fetch(`/api/v1${path}`, options);
        return response.status() === 204 ? null : response.json();
      };
      const invited = await request.post("/api/v1/users", {
        data: { name: `${label}-${randomBytes(2).toString("hex")}`, ...choices },
        headers: { Authorization: `Bearer ${lab.token}` },
      });
      const [, invitation] = (await invited.json()).link.split("#");
      const me = await call("POST", "/invitations/accept", { invitation, password: PASSWORD });
      return { id: me.id, name: me.name, page, call };
    }),

  team: ({ person }, use) =>
    use(async (...roles) => {
      const people = await Promise.all(["owner", ...roles].map((role) => person(role)));
      const [owner, ...members] = people;
      const { id } = await owner.call("POST", "/projects", { name: "Shared" });
      for (const [index, { name }] of members.entries()) {
        await owner.call("POST", `/projects/${id}/members`, { name, role: roles[index] });
      }
      for (const { page } of people) {
        await page.addInitScript((first) => (localStorage["tacit.project"] ??= first), id);
        await page.goto("/");
      }
      return { projectId: id, people };
    }),
});

export { expect };

import type { Page } from "@playwright/test";
import { tableFromIPC } from "@uwdata/flechette";
import { polygonHull } from "d3";
import { fit, type Point } from "../src/views/projector/geometry";
import { expect } from "./fixtures";

export const csv = (header: string, rows: number, line: (row: number) => string) =>
  [header, ...Array.from({ length: rows }, (_, row) => line(row))].join("\n");

/** The study workspace, driven as a user drives it. */
export class StudyPage {
  readonly page: Page;
  readonly plot;
  readonly editor;
  readonly explainer;
  readonly dialog;
  readonly factors;
  readonly evidence;
  readonly legend;
  readonly suggestions;
  readonly clusters;

  constructor(page: Page) {
    this.page = page;
    this.plot = page.getByRole("img", { name: /^Projection of/ });
    this.editor = page.getByRole("region", { name: "Knowledge Editor" });
    this.explainer = page.getByRole("region", { name: "Pattern Explainer" });
    this.dialog = page.getByRole("dialog");
    this.factors = page
      .getByRole("list", { name: "Factors" })
      .locator("li > button[aria-expanded]");
    this.evidence = page.getByRole("status", { name: "Evidence" });
    this.legend = page.getByRole("list", { name: "Colours" }).getByRole("button");
    this.suggestions = page.getByRole("group", { name: "Suggested splits" });
    this.clusters = page.getByRole("group", { name: "Clusters" }).getByRole("button");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async upload(file: string | { name: string; text: string }) {
    const given =
      typeof file === "string"
        ? file
        : { name: file.name, mimeType: "text/csv", buffer: Buffer.from(file.text) };
    await this.page.getByLabel("Upload a table").setInputFiles(given);
  }

  /** Start from an uploaded table, with only the columns whose names contain these texts. */
  async start(features: string[], attributes: string[]) {
    const filter = this.page.getByLabel("Filter columns");
    const all = (role: string) => this.page.getByLabel(`All shown columns as ${role}`);
    await all("features").click();
    await all("attributes").click();
    for (const [role, texts] of Object.entries({ features, attributes })) {
      for (const text of texts) {
        await filter.fill(text);
        await all(role).check();
      }
    }
    await this.page.getByRole("button", { name: "Start study" }).click();
    await this.settled();
  }

  async openExample(name: string) {
    await this.page.getByRole("button", { name }).click();
    await this.settled();
  }

  async settled() {
    await expect(this.plot).toBeVisible();
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
  }

  async openSplit(node: string, attribute: string) {
    await this.editor.getByRole("button", { name: `Split ${node}`, exact: true }).click();
    await this.dialog.getByLabel("Attribute").selectOption({ label: attribute });
  }

  async makeClasses(count: number) {
    await this.dialog.getByRole("button", { name: `Make ${count} classes` }).click();
    await expect(this.dialog).toBeHidden();
    await this.settled();
  }

  async setClr(percent: number) {
    await this.page.getByRole("slider", { name: "CLR" }).fill(String(percent));
    await this.settled();
  }

  /** Where a class's points are in the window. */
  async pointsOf(label: string): Promise<Point[]> {
    const view = await this.plot.getAttribute("data-view");
    const reply = await this.page.request.get(`/api/v1/views/${view}/points`);
    const { row: rows, label: labels, x, y } = tableFromIPC(await reply.body()).toColumns();
    const box = (await this.plot.boundingBox())!;
    const at = fit({ rows, x, y }, rows.at(-1) + 1, box.width, box.height);
    return [...rows]
      .filter((_, index) => labels[index] === label)
      .map((row) => [box.x + at[2 * row], box.y + at[2 * row + 1]]);
  }

  /** Drag the mouse around a class's points. */
  async lasso(group: "A" | "B", label: string) {
    await this.page.getByRole("button", { name: `Lasso ${group}` }).click();
    const padded = (await this.pointsOf(label)).flatMap(([x, y]) =>
      [-2, 2].flatMap((dx) => [-2, 2].map((dy): Point => [x + dx, y + dy])),
    );
    const [first, ...rest] = polygonHull(padded)!;
    await this.page.mouse.move(...first);
    await this.page.mouse.down();
    for (const corner of rest) await this.page.mouse.move(...corner);
    await this.page.mouse.up();
    await this.settled();
  }
}

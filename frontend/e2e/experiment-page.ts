import type { Locator, Page } from "@playwright/test";
import { randomLcg, range } from "d3";
import type { Schemas } from "../src/api/types";
import { expect } from "./fixtures";

export const MOODS = {
  pos: "good great fine superb lovely bright warm clever funny moving".split(" "),
  neg: "bad awful poor dreadful dull bleak cold silly boring flat".split(" "),
};
const NEUTRAL = "film plot actor scene music ending story camera script cast".split(" ");

export const textFile = (name: string, text: string) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(text),
});

/** Labelled reviews, each of which mixes neutral words with those of its mood. */
export function reviews(header = "text,label,split") {
  const random = randomLcg(0.25);
  const pick = (words: string[]) => words[Math.floor(random() * words.length)];
  const rows = range(1200).map((row) => {
    const mood = row % 2 ? "pos" : "neg";
    const words = range(30).map(() => pick(random() < 0.7 ? MOODS[mood] : NEUTRAL));
    return `${words.join(" ")},${mood},${row < 1000 ? "train" : "test"}`;
  });
  return textFile("reviews.csv", [header, ...rows].join("\n"));
}

/** The experiment workspace, as its user sees it. */
export class ExperimentPage {
  constructor(readonly page: Page) {}

  get count(): Locator {
    return this.panel("Comparison").getByRole("status").first();
  }

  get map(): Locator {
    return this.page.getByRole("application", { name: "Word map" });
  }

  get heatmap(): Locator {
    return this.page.getByRole("group", { name: "Heatmap", exact: true });
  }

  get dialog(): Locator {
    return this.page.getByRole("dialog");
  }

  get rows(): Locator {
    return this.panel("Models").locator("tbody").getByRole("row");
  }

  panel(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  axis(label: string): Locator {
    return this.page.getByRole("group", { name: `${label} axis`, exact: true });
  }

  word(word: string): Locator {
    return this.map.getByRole("button", { name: word, exact: true });
  }

  /** The model table's cells under a heading, from top to bottom. */
  async column(name: string): Promise<string[]> {
    const headings = await this.panel("Models").getByRole("columnheader").allInnerTexts();
    const index = headings.findIndex((heading) => heading.split(" ")[0] === name);
    return this.rows.locator(`td:nth-child(${index + 1})`).allInnerTexts();
  }

  async start(): Promise<void> {
    await this.page.getByLabel("Upload a corpus").setInputFiles(reviews());
    await this.button("Start experiment").click();
    await expect(this.page.getByText("Add some models")).toBeVisible();
  }

  /** Run the form's first sweep: three windows, with and without retrofitting. */
  async sweep(): Promise<void> {
    await this.button("Sweep").first().click();
    await this.dialog.getByLabel("sample", { exact: true }).fill("0");
    await expect(this.dialog.getByRole("status")).toContainText("6 trials from 3 trainings");
    await this.button("Start sweep").click();
    await expect(this.count).toHaveText("6 of 6 models");
    await expect(this.button(/^Sweeping/)).toBeHidden();
  }

  async addLabel(anchor: string, word: string, kind: string): Promise<void> {
    await this.button("Add a label").click();
    await this.dialog.getByLabel("Anchor").fill(anchor);
    await this.dialog.getByLabel("Word").fill(word);
    await this.button(kind).click();
    await this.button("Save label").click();
  }

  labelsOf(anchor: string): Locator {
    return this.page.getByRole("list", { name: `Labels of ${anchor}` }).getByRole("listitem");
  }

  /** The experiment as the API has it now. */
  async stored(): Promise<Schemas["ExperimentOut"]> {
    const { origin, pathname } = new URL(this.page.url());
    return (await this.page.request.get(`${origin}/api/v1${pathname}`)).json();
  }

  async query(text: string): Promise<void> {
    await this.page.getByRole("combobox", { name: "Query" }).fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** Drag between two points, given as shares of an element's width and height. */
  async drag(within: Locator, from: [number, number], to: [number, number]): Promise<void> {
    const { x, y, width, height } = (await within.boundingBox())!;
    await this.page.mouse.move(x + from[0] * width, y + from[1] * height);
    await this.page.mouse.down();
    await this.page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
    await this.page.mouse.up();
  }

  brush(label: string, from: number, to: number): Promise<void> {
    return this.drag(this.axis(label).locator(".overlay"), [0.5, from], [0.5, to]);
  }

  async download(button: string): Promise<Buffer> {
    const started = this.page.waitForEvent("download");
    await this.button(button).click();
    return Buffer.concat(await (await (await started).createReadStream()).toArray());
  }
}

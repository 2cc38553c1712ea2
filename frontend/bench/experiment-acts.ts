/** The acts on an experiment that are timed, each through the controls that a user has. */
import type { Page } from "@playwright/test";
import { range } from "d3";
import { ExperimentPage } from "../e2e/experiment-page";
import { dataFile, expect } from "../e2e/fixtures";
import { IDLE, type Time, type Timing } from "./harness";

/** An experiment opens on its first label's anchor. */
const OPENING = "good";
const WORDS = ["night", "young", "house"];
const MOVES = 30;

/** The heatmap and the map have both answered this query. */
const answered = (word: string) => `${IDLE} [style*="--query"] > [data-word="${word}"]`;

export class TimedExperiment extends ExperimentPage {
  constructor(
    page: Page,
    readonly time: Time,
  ) {
    super(page);
  }

  /** Start each worker that the timed acts need. */
  async warmUp() {
    await this.start();
    await this.timeTraining(1);
    await this.grow({ window: [2, 3], retro: [0.5] }, {});
    await this.query(OPENING);
    await this.page.locator(answered(OPENING)).waitFor();
    await this.timeExport();
    await this.goHome();
  }

  goHome() {
    return this.page.getByRole("link", { name: "Tacit" }).click();
  }

  timeUpload(paths: string[]) {
    const picker = this.page.getByLabel("Upload a corpus");
    return this.time(() => picker.setInputFiles(paths), "section[aria-label=Tokens]");
  }

  async timeTraining(epochs: number) {
    await this.button("Train").first().click();
    await this.dialog.getByLabel("epochs", { exact: true }).fill(String(epochs));
    return this.time(() => this.button("Start training").click(), "[data-chart=Comparison]");
  }

  async importTriples() {
    await this.button(/^Labels/).click();
    await this.addLabel(OPENING, "fine", "synonym");
    await this.button("Import labels").click();
    const picker = this.dialog.getByLabel("Choose a file of labels");
    await picker.setInputFiles(dataFile("words/triples_train.tsv"));
    await expect(this.dialog).toBeHidden();
  }

  /** Add a sweep's models, and wait until they are scored. */
  async grow(space: object, fixed: object) {
    const { origin, pathname } = new URL(this.page.url());
    const request = { data: { space, fixed }, headers: { Origin: origin } };
    await expect(await this.page.request.post(`/api/v1${pathname}/sweeps`, request)).toBeOK();
    await this.rested();
  }

  async rested() {
    const busy = async () => (await this.stored()).busy;
    await expect.poll(busy, { timeout: 0 }).toBe(false);
    await this.page.locator(IDLE).waitFor();
  }

  async timeOpening() {
    const { id } = await this.stored();
    await this.goHome();
    const link = this.page.locator(`a[href="/experiments/${id}"]`);
    return this.time(() => link.click(), answered(OPENING));
  }

  async timeQueries() {
    const [box, timings] = [this.page.getByRole("combobox", { name: "Query" }), [] as Timing[]];
    for (const word of WORDS) {
      await box.fill(word);
      await this.page.getByRole("option", { name: word, exact: true }).waitFor();
      timings.push(await this.time(() => this.page.keyboard.press("Enter"), answered(word)));
    }
    return timings;
  }

  /** After a synonym, each antonym makes a triple. The list and the scores change together. */
  async timeLabels() {
    const [{ keyboard }, timings] = [this.page, [] as Timing[]];
    await this.button(/^Labels/).click();
    const labels = await this.labelsOf(WORDS.at(-1)!).count();
    for (const [index, key] of [..."saaa"].entries()) {
      await this.heatmap
        .getByRole("button")
        .nth(labels + index)
        .hover();
      const listed = `[aria-label="Labels of ${WORDS.at(-1)}"] li:nth-child(${labels + index + 1})`;
      timings.push(await this.time(() => keyboard.press(key), listed));
      await this.rested();
    }
    return timings.slice(1);
  }

  /** Stretch a brush down the whole axis of the score, and time each move. */
  async timeBrushing() {
    const [{ mouse }, timings] = [this.page, [] as Timing[]];
    const { x, y, width, height } = (await this.axis("Score").locator(".overlay").boundingBox())!;
    const moveTo = (move: number) =>
      mouse.move(x + width / 2, y + 1 + (move * height) / (MOVES + 1));
    await moveTo(0);
    await mouse.down();
    for (const move of range(1, MOVES + 1))
      timings.push(await this.time(() => moveTo(move), "body"));
    await mouse.up();
    await this.button("Clear filters").click();
    return timings;
  }

  async timeExport() {
    await this.button("Evaluate and export").click();
    await expect(this.dialog.getByRole("table")).toBeVisible();
    const timing = await this.time(() => this.button("Export vectors").press("Enter"));
    await this.button("Close").click();
    return timing;
  }
}

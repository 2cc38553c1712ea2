/** The acts on a study that are timed, each through the controls that a user has. */
import type { Locator, Page } from "@playwright/test";
import { range } from "d3";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect } from "../e2e/fixtures";
import { StudyPage } from "../e2e/study-page";
import { IDLE, test, type Time } from "./harness";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CORNERS = 60;

export const PICTURE = `${IDLE} [data-view]`;
export const EDITED = `${IDLE}:not(:has(dialog)) [data-view]`;
export const NAMES = `${IDLE} [aria-label=Clusters]`;
export const SELECTION = "[aria-label='Pattern Explainer'] .groups";
export const EXPLANATION = `${IDLE} [aria-label=Factors] figure svg[role=img]`;

/** Write `shifted_digits` of the Python benchmarks as Parquet: 50 features, and a digit. */
export function writeDigits(rows: number): string {
  const path = test.info().outputPath("digits.parquet");
  const script = `import sys; from benchmarks.samples import shifted_digits
shifted_digits(${rows}).source.to_parquet(sys.argv[1])`;
  execFileSync(".venv/bin/python", ["-c", script, path], { cwd: ROOT });
  return path;
}

export class TimedStudy extends StudyPage {
  #time: Time;

  constructor(page: Page, time: Time) {
    super(page);
    this.#time = time;
  }

  /** A worker's first jobs load its kernels, which the benchmark of starts covers. */
  async warmUp() {
    await this.openExample("Four synthetic groups");
    await this.setClr(30);
    await this.timeLasso(0.8, EXPLANATION);
    await this.goHome();
  }

  goHome() {
    return this.page.getByRole("link", { name: "Tacit" }).click();
  }

  /** Wait for the jobs that follow a picture, which would slow the next act. */
  async rested() {
    await expect(this.page.locator(NAMES)).toBeAttached({ timeout: 0 });
    await expect(this.evidence).not.toContainText("Weighing");
  }

  timeClick(target: Locator, shown: string) {
    return this.#time(() => target.click(), shown);
  }

  timeUpload(path: string) {
    return this.#time(() => this.upload(path), "[aria-label=Preview] [role=cell]:not(:empty)");
  }

  timeSlider(percent: number, shown: string) {
    const slider = this.page.getByRole("slider", { name: "CLR" });
    return this.#time(() => slider.fill(String(percent)), shown);
  }

  /** Draw an ellipse over this share of the picture's width and height, and time its release. */
  async timeLasso(share: number, shown: string) {
    await this.page.getByRole("button", { name: "Lasso A" }).press("Escape");
    await this.rested();
    const { x, y, width, height } = (await this.plot.boundingBox())!;
    for (const corner of range(CORNERS)) {
      const angle = (2 * Math.PI * corner) / CORNERS;
      await this.page.mouse.move(
        x + (width * (1 + share * Math.cos(angle))) / 2,
        y + (height * (1 + share * Math.sin(angle))) / 2,
      );
      if (!corner) await this.page.mouse.down();
    }
    return this.#time(() => this.page.mouse.up(), shown);
  }
}

/** `make screenshots`: the docs' pictures, of the bundled examples. */
import { ExperimentPage } from "./experiment-page";
import { expect, test } from "./fixtures";
import { StudyPage } from "./study-page";

const ANIMATION_MS = 1500;

test.use({ viewport: { width: 1440, height: 860 } });

test.afterEach(async ({ page }, { title }) => {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(ANIMATION_MS);
  await page.screenshot({ path: `../docs/images/${title}.png` });
});

test("study", async ({ page }) => {
  const study = new StudyPage(page);
  await study.openExample("Life expectancy by country");
  await study.setClr(30);
  await study.legend.filter({ hasText: "Africa" }).click();
  await expect(study.factors.first()).toBeVisible();
  await expect(study.clusters.first()).toBeVisible();
});

test("experiment", async ({ page }) => {
  const experiment = new ExperimentPage(page);
  await page.getByRole("button", { name: "State of the Union" }).click();
  await expect(experiment.count).toContainText("12");
  await expect(experiment.map).toBeVisible();
});

import { expect, test } from "./fixtures";
import { csv, StudyPage } from "./study-page";

/** Enough for a sketch, and for a row table that is taller than it may be drawn. */
const ROWS = 210_000;

test("a large study is sketched first, and its last row can be reached", async ({ page }) => {
  const study = new StudyPage(page);
  const line = (row: number) => `${row % 3 ? "common" : "rare"},${row % 997}.5,${row % 991}.5`;
  await study.upload({ name: "large.csv", text: csv("kind,x,y", ROWS, line) });

  // The whole is held back, so that the sketch can be looked at. PCA keeps both cheap.
  let release!: () => void;
  const looked = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/views", async (route) => {
    const asked = route.request().postDataJSON();
    if (!asked.sketch) await looked;
    await route.continue({ postData: { ...asked, method: "pca" } });
  });
  await study.button("Start study").click();
  await expect(page.getByText(/^A sample of [\d,]+ rows/)).toBeVisible();
  await expect(study.button("Lasso A")).toBeDisabled();
  release();
  await expect(study.plot).toHaveAccessibleName("Projection of 210,000 rows");
  await page.keyboard.press("n");

  const grid = page.getByRole("table", { name: "Rows" });
  const positions = grid.getByRole("rowheader");
  await grid.hover();
  await page.mouse.wheel(0, 26 * 3);
  await expect(positions.first()).toHaveText("3");
  await grid.evaluate((self) => self.scrollTo(0, self.scrollHeight));
  await expect(positions.last()).toHaveText("209999");
  await expect(positions.last()).toBeInViewport({ ratio: 0.9 });
  await expect(grid.getByRole("row").last()).toContainText(`${(ROWS - 1) % 997}.5`);
  await grid.press("Home");
  await expect(positions.first()).toHaveText("0");

  await page.getByLabel("Colour by").selectOption("kind");
  await study.legend.filter({ hasText: "rare" }).click();
  await expect(study.explainer).toContainText("A 70,000 against the rest 140,000");
  await expect(study.factors.first()).toBeVisible();

  await expect(page).toHaveURL(/rows=z\./);
  await page.reload();
  await expect(study.explainer).toContainText("A 70,000 against the rest 140,000");
});

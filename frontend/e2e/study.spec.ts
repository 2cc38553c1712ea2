import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures";
import { csv, StudyPage } from "./study-page";

test("an example opens in one click, and a lasso is explained", async ({ page }) => {
  const study = new StudyPage(page);
  await study.openExample("Four synthetic groups");
  await expect(page.getByRole("slider", { name: "CLR" })).toHaveValue("0");
  const before = await study.plot.screenshot();
  await study.setClr(30);
  expect(await study.plot.screenshot()).not.toEqual(before);

  await study.lasso("A", "group = D");
  await expect(study.explainer).toContainText("A 250 against the rest 750");
  await expect(study.factors.first()).toHaveAccessibleName(/^higher in A x\d/);
  await expect(page.getByRole("region", { name: "Rows" })).toContainText("250 of 1,000 selected");

  await page.getByRole("button", { name: "Export" }).click();
  await page.getByLabel("Only the selection").check();
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download CSV" }).click();
  const lines = readFileSync(await (await downloading).path(), "utf8")
    .trim()
    .split("\n");
  expect(lines).toHaveLength(251);
  expect(lines.slice(1).every((line) => line.includes('"group = D"'))).toBe(true);

  await page.keyboard.press("Escape");
  await expect(study.explainer).toContainText("Lasso a pattern");
});

test("tree edits can be undone, and outlast a reload", async ({ page }) => {
  const study = new StudyPage(page);
  await study.openExample("Life expectancy by country");
  await expect(study.legend).toHaveCount(5);

  await page.getByRole("button", { name: "Delete mode" }).click();
  await page.getByRole("button", { name: "Delete continent = Africa" }).click();
  await expect(study.plot).toHaveAccessibleName("Projection of 90 rows");
  await page.getByRole("button", { name: "Delete mode" }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(study.plot).toHaveAccessibleName("Projection of 142 rows");
  await page.keyboard.press("Control+Shift+Z");
  await expect(study.plot).toHaveAccessibleName("Projection of 90 rows");

  await study.openSplit("continent = Asia", "gdp_per_capita");
  await study.dialog.getByLabel("Bins").selectOption("quantile");
  await study.dialog.getByRole("spinbutton", { name: "Bars" }).fill("3");
  await study.dialog.getByRole("button", { name: "One per bar" }).click();
  await study.dialog.getByRole("button", { name: /^Leave out/ }).click();
  await study.dialog.getByRole("button", { name: /11 rows, class 2/ }).click();
  await study.makeClasses(2);

  await page.getByRole("button", { name: "Outline" }).click();
  await page.getByLabel("Name of continent = Europe").fill("<b>Europe</b>");
  await page.keyboard.press("Enter");
  await expect(study.legend.filter({ hasText: "<b>Europe</b>" })).toBeVisible();
  await study.setClr(20);
  await expect(page).toHaveURL(/clr=20/);

  await page.reload();
  await expect(study.plot).toHaveAccessibleName("Projection of 79 rows");
  await expect(study.legend.filter({ hasText: "<b>Europe</b>" })).toBeVisible();
  await expect(page.getByRole("slider", { name: "CLR" })).toHaveValue("20");
});

test("search, hover, colouring and the other projections", async ({ page }) => {
  const study = new StudyPage(page);
  await study.openExample("Life expectancy by country");
  await page.getByLabel("Search rows").fill("zeal");
  await expect(page.getByRole("row").nth(1)).toContainText("New Zealand");
  await page.getByLabel("Search rows").fill("");

  for (const method of ["PCA", "t-SNE"]) {
    await page.getByLabel("Projection", { exact: true }).selectOption({ label: method });
    await study.settled();
    const [australia] = await study.pointsOf("continent = Oceania");
    await page.mouse.move(...australia);
    await expect(page.getByRole("tooltip")).toContainText("Australia");
  }

  await page.getByLabel("Colour by").selectOption("life_2007");
  await expect(page.getByRole("list", { name: "Colours" })).toContainText(/≤ 4\d.*≥ 8\d/);
});

test("an ambiguous date is asked about, and markup in a cell stays text", async ({ page }) => {
  const study = new StudyPage(page);
  const text = csv(
    "day,note,x,y",
    9,
    (row) => `03/0${row + 1}/2020,<b>x</b>,${row}.5,${row % 4}.1`,
  );
  await study.upload({ name: "days.csv", text });
  await expect(page.getByRole("alert")).toContainText("How should this file be read?");
  await page.getByRole("alert").getByRole("button").first().click();
  await expect(page.getByRole("row").filter({ hasText: "2020-02-03" })).toContainText("<b>x</b>");
});

test("5,000 categories get a searchable list and an “other” bar", async ({ page }) => {
  const study = new StudyPage(page);
  const line = (row: number) => `shop${row % 5000},${Math.sin(row)},${Math.cos(row * 3)}`;
  await study.upload({ name: "shops.csv", text: csv("shop,x,y", 15_000, line) });
  await page.getByRole("button", { name: "Start study" }).click();
  await study.openSplit("All rows", "shop");
  await expect(study.dialog.getByRole("button", { name: /^other: 14,940 rows/ })).toBeAttached();

  await study.dialog.getByRole("button", { name: "New class" }).click();
  await study.dialog.getByLabel("Search values").fill("4321");
  await study.dialog.getByRole("button", { name: "Add shop4321" }).click();
  await study.makeClasses(3);
  await expect(study.legend.last()).toHaveText(/shop = shop4321\s+3/);
});

test("a saved tree applies to next month's table", async ({ page }) => {
  const study = new StudyPage(page);
  const open = async (name: string, rows: number) => {
    const line = (row: number) =>
      `${["north", "south"][row % 2]},${Math.sin(row)},${Math.cos(row)}`;
    await study.upload({ name, text: csv("region,x,y", rows, line) });
    await study.button("Start study").click();
  };
  await open("may.csv", 40);
  await study.openSplit("All rows", "region");
  await study.makeClasses(2);
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    study.button("Save the tree").click(),
  ]);

  await page.goto("/");
  await open("june.csv", 60);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    study.button("Apply a saved tree").click(),
  ]);
  await chooser.setFiles(await saved.path());
  await expect(study.legend).toHaveText([/region = north\s+30/, /region = south\s+30/]);
  await study.button("Undo").click();
  await expect(study.legend).toHaveText([/All rows\s+60/]);
});

test("a tree with no rows left says so", async ({ page }) => {
  const study = new StudyPage(page);
  await study.openExample("Four synthetic groups");
  await page.getByRole("button", { name: "Delete mode" }).click();
  for (const group of "ABCD")
    await page.getByRole("button", { name: `Delete group = ${group}` }).click();
  await expect(page.getByRole("alert")).toContainText("no rows");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(study.plot).toHaveAccessibleName("Projection of 250 rows");
});

test.describe(() => {
  test.use({ expectedStatuses: [401] });

  test("without the link, the page says how to sign in", async ({ page, context }) => {
    await context.clearCookies();
    await page.reload();
    await expect(page.getByText("You are not signed in")).toBeVisible();
  });
});

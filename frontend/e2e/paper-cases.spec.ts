import { dataFile, expect, test } from "./fixtures";
import { StudyPage } from "./study-page";

const PURCHASES = ["Mnt", "NumDeals", "NumWeb", "NumStore"];

test("customers by income, then by kids", async ({ page }) => {
  const study = new StudyPage(page);
  await study.upload(dataFile("tables/marketing_campaign.csv"));
  await study.start(PURCHASES, ["Year_Birth", "Education", "Kidhome", "Income"]);
  await expect(page.getByRole("button", { name: "10 features, 4 attributes" })).toBeVisible();

  await study.openSplit("All rows", "Income");
  await study.dialog.getByLabel("Bins").selectOption("edges");
  await study.dialog.getByLabel("Edges", { exact: true }).fill("51k");
  await expect(study.dialog.getByLabel("missing: 24 rows, left out")).toBeVisible();
  await study.makeClasses(2);
  await study.setClr(50);
  await expect(study.evidence).toContainText("The data agrees");

  await study.lasso("A", "Income < 51k");
  await study.lasso("B", "Income ≥ 51k");
  await expect(study.explainer).toContainText("A 1,093 against B 1,123");
  const topThree = study.factors.and(page.locator("li:nth-child(-n+3) > *"));
  await expect(topThree.filter({ hasText: "MntWines" })).toHaveAccessibleName(/^lower in A/);
  await expect(topThree.filter({ hasText: "NumWebVisitsMonth" })).toHaveAccessibleName(
    /^higher in A/,
  );

  for (const band of ["Income < 51k", "Income ≥ 51k"]) {
    await study.openSplit(band, "Kidhome");
    await study.dialog.getByRole("button", { name: /^Class 2/ }).click();
    await study.dialog.getByRole("button", { name: /^2: \d+ rows, class 3/ }).click();
    await study.makeClasses(2);
  }
  await expect(study.legend).toHaveCount(4);

  // The paper: with kids, both bands spend less on wine and buy more on discount.
  for (const band of ["Income < 51k", "Income ≥ 51k"]) {
    await study.lasso("A", `${band}, Kidhome = 1 or 2`);
    await study.lasso("B", `${band}, Kidhome = 0`);
    await page.getByRole("button", { name: "Why (EF)" }).click();
    const named = (text: string) => study.factors.filter({ hasText: text });
    await expect(named("MntWines")).toHaveAccessibleName(/^lower in A/);
    await expect(named("NumDealsPurchases")).toHaveAccessibleName(/^higher in A/);
    await page.getByRole("button", { name: "Who (CF)" }).click();
    await expect(study.factors.first()).toContainText("Kidhome");
  }
});

test("Covid by continent", async ({ page }) => {
  const study = new StudyPage(page);
  await study.upload(dataFile("tables/covid.csv"));
  await study.start(["per_million"], ["continent", "median_age", "gdp_per_capita"]);
  await study.openSplit("All rows", "continent");
  await study.makeClasses(6);
  await study.setClr(60);
  await expect(study.evidence).toContainText("The data agrees");

  await study.lasso("A", "continent = South America");
  await study.lasso("B", "continent = Africa");
  await expect(study.factors.first()).toHaveAccessibleName(/^higher in A per_million_/);
  await expect(page.getByRole("img", { name: /^Distribution of per_million_/ })).toBeVisible();
  await page.getByRole("button", { name: "Who (CF)" }).click();
  await expect(study.factors.nth(0)).toContainText(/Africa|South America/);
  await expect(study.factors.nth(1)).toContainText(/Africa|South America/);
  await expect(page.getByRole("img", { name: /^Distribution of continent/ })).toBeVisible();
});

import type { Page, Route } from "@playwright/test";
import { randomLcg, randomNormal } from "d3";
import { expectAccessible } from "./accessibility";
import { expect, test } from "./fixtures";
import { press } from "./keyboard";
import { csv, StudyPage } from "./study-page";

/** The basic rows that carry the other plan's label. */
const MISLABELLED = [0, 3, 6, 9];

/**
 * Three equal clusters: the basic plan, and two kinds of pro that only `x2` parts. `plan` and `age`
 * follow them, and `coin` does not. With a `strength` of 0, everything is noise.
 */
async function open(page: Page, strength: number) {
  const random = randomLcg(1);
  const noise = randomNormal.source(random)();
  const text = csv("plan,age,coin,x1,x2,x3,x4", 300, (row) => {
    const [x1, x2] = [
      [0, 0],
      [9, 4],
      [9, -4],
    ][row % 3].map((mean) => strength * mean + noise());
    const pro = row % 3 > 0;
    const age = Math.round(40 + 7 * noise() + (pro ? 12 * strength : 0));
    const plan = pro || MISLABELLED.includes(row) ? "pro" : "basic";
    return [plan, age, random() < 0.5 ? "heads" : "tails", x1, x2, noise(), noise()].join();
  });
  const study = new StudyPage(page);
  await study.upload({ name: "plans.csv", text });
  await study.start(["x"], ["plan", "age", "coin"]);
  return study;
}

test("the five questions find a planted truth, from the keyboard", async ({ page }) => {
  const study = await open(page, 1);

  await test.step("which split?", async () => {
    const suggested = study.suggestions.getByRole("button");
    await expect(suggested).toHaveText([/^plan = /, /^age < 4\d/]);
    await press(suggested.first());
    await expect(study.evidence).toContainText("The data agrees");
  });

  await test.step("which clusters?", async () => {
    await expect(study.clusters).toHaveCount(3);
    for (const name of [
      /^plan = basic · low x1/,
      /^plan = pro · high x2/,
      /^plan = pro · low x2/,
    ]) {
      await expect(study.button(name)).toHaveAccessibleName(/100 rows. The features support it/);
    }
    await press(study.button(/^plan = pro falls into 2 clusters/));
    await expect(study.explainer).toContainText("A 100 against B 100");
    await expect(study.factors.first()).toContainText("x2");
  });

  await test.step("is it something else?", async () => {
    await page.keyboard.press("Escape");
    await press(study.button(/^plan = basic · /));
    await expect(page.getByRole("list", { name: "Confounds" })).toContainText("lower age");
    await press(study.button("Show age"));
    await expect(page.getByRole("img", { name: /^Distribution of age/ })).toBeVisible();
    await expectAccessible(page);
  });

  const counterexamples = page.getByRole("list", { name: "Counterexamples" }).getByRole("button");
  await test.step("who breaks the rule?", async () => {
    await press(study.button("4 counterexamples"));
    await expect(counterexamples).toHaveText(
      MISLABELLED.map(() => /plan = pro.*plan = basic\s+x1 = /s),
    );
    const listed = await counterexamples.locator(".name").allInnerTexts();
    expect(listed.sort()).toEqual(MISLABELLED.map((row) => `Row ${row}`));
    await expect(study.plot.locator(".counterexample")).toHaveCount(4);
  });

  await test.step("can the picture be trusted?", async () => {
    await page.getByLabel("Colour by").selectOption({ label: "Trust in the picture" });
    await expect(page.getByRole("status", { name: "Trust" })).toContainText(/average, [6-9]\d%/);
    await counterexamples.first().focus();
    await page.keyboard.press("ArrowDown");
    await expect(counterexamples.nth(1)).toBeFocused();
    await expect(study.plot.locator(".neighbour")).toHaveCount(15);
    // The neighbours of a mislabelled row are nearly all basic.
    const basic = await study.pointsOf("plan = basic");
    const atBasic = await study.plot.locator(".neighbour").evaluateAll(
      (rings, places) =>
        rings
          .map((ring) => ring.getBoundingClientRect())
          .map(({ x, y, width }) => [x + width / 2, y + width / 2])
          .filter(([x, y]) => places.some((at) => Math.hypot(at[0] - x, at[1] - y) < 1)).length,
      basic,
    );
    expect(atBasic).toBeGreaterThanOrEqual(15 - (MISLABELLED.length - 1));
    await expectAccessible(page);
  });

  await test.step("the address keeps it all", async () => {
    await page.getByRole("application", { name: /^Picture/ }).press("+");
    await page.keyboard.press("n");
    await expect(page).toHaveURL(/(?=.*zoom=)(?=.*names=false)/);
    await page.reload();
    await expect(counterexamples).toHaveCount(4);
    await expect(page.getByRole("status", { name: "Trust" })).toContainText("On average");
    await expect(page.getByRole("img", { name: /^Distribution of age/ })).toBeVisible();
    await expect(study.button("Name the clusters")).toHaveAttribute("aria-pressed", "false");
  });

  await test.step("a selection becomes a class", async () => {
    await page.getByLabel("Colour by").selectOption("");
    await press(study.button("Make A a class"));
    await page.keyboard.type("Thrifty\n");
    await expect(study.legend.filter({ hasText: "Thrifty" })).toContainText("100");
    await press(study.button("Split All rows"));
    await expect(study.dialog.getByRole("group", { name: "Bars" })).toBeVisible();
    await expectAccessible(page);
    await press(study.suggestions.getByRole("button", { name: /^age/ }));
    await expect(study.legend).toHaveText([/age < /, /age ≥ /]);
    await expect(study.button("Split All rows")).toBeFocused();
  });
});

test("on noise they propose nothing, and the CLR's clusters are called so", async ({ page }) => {
  const study = await open(page, 0);
  await expect(study.suggestions).toContainText("none splits these rows");
  await expect(study.suggestions.getByRole("button")).toHaveCount(0);

  await study.openSplit("All rows", "coin");
  await study.makeClasses(2);
  await expect(study.evidence).toContainText("The data does not agree");
  await expect(study.button("Name the clusters")).toHaveAttribute("title", /has no clusters/);
  await expect(study.clusters).toHaveCount(0);
  await expect(study.button(/counterexample/i)).toHaveCount(0);

  await study.setClr(90);
  await expect(study.clusters).toHaveText([/only by the CLR/, /only by the CLR/]);
  await study.button(/^coin = heads.*Only the CLR parts it from “coin = tails/).click();
  await study.button("Lasso B").click();
  await study.clusters.filter({ hasText: "tails" }).click();
  await expect(study.explainer).toContainText(
    /A \(all with coin = heads\) can hardly be told from B/,
  );
  await expect(study.factors.first()).toBeVisible();
  await study.settled();
  await expect(page.getByRole("list", { name: "Confounds" })).toHaveCount(0);

  await test.step("a slow question does not hold up the slider, which cancels it", async () => {
    const asked = new Promise<Route>((hold) => page.route("**/clusters", hold, { times: 1 }));
    await study.setClr(80);
    const [held, view] = [await asked, await study.plot.getAttribute("data-view")];
    const job = await (await held.fetch()).json();
    await study.setClr(70);
    await expect(study.plot).not.toHaveAttribute("data-view", view!);
    await Promise.all([
      page.waitForRequest(`**/jobs/${job.id}/cancel`),
      held.fulfill({ json: { ...job, state: "running" } }),
    ]);
  });
});

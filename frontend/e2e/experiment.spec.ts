import { sum } from "d3";
import { expectAccessible } from "./accessibility";
import { ExperimentPage, MOODS, reviews, textFile } from "./experiment-page";
import { expect, test } from "./fixtures";

/** The cosine between two words of a word2vec text file. */
function cosine(file: string, a: string, b: string): number {
  const [u, v] = [a, b].map((word) => {
    const line = file.split("\n").find((line) => line.startsWith(`${word} `))!;
    return line.trim().split(" ").slice(1).map(Number);
  });
  return sum(u, (value, unit) => value * v[unit]) / (Math.hypot(...u) * Math.hypot(...v));
}

test("brush, sort, query, label, rescore and export", async ({ page }) => {
  const lab = new ExperimentPage(page);
  await lab.start();
  await lab.sweep();

  await test.step("brush", async () => {
    await lab.brush("retro", 0.99, 0.8);
    await expect(lab.count).toHaveText("3 of 6 models");
    expect(await lab.column("retro")).toEqual(["0", "0", "0"]);
  });

  await test.step("sort", async () => {
    await lab.button("Sort by window").click();
    expect(await lab.column("window")).toEqual(["2", "5", "10"]);
    await lab.rows
      .last()
      .getByRole("button", { name: /^Model/ })
      .click();
    await page.getByLabel("Sort rows").selectOption("Clustering");
  });

  await test.step("query", async () => {
    await page.getByRole("combobox", { name: "Query" }).pressSequentially("goo");
    await page.getByRole("option", { name: "good" }).click();
    await expect(lab.word("good")).toBeVisible();
    await expect(page.getByRole("img", { name: "Dendrogram" })).toBeVisible();
    const nearest = await lab.heatmap.getByRole("button").first().innerText();
    expect(MOODS.pos).toContain(nearest);
    await expect(page.getByRole("article", { name: "Word card" })).toContainText("per million");
  });

  await test.step("label", async () => {
    await expect(lab.axis("Triples (f_T)")).toBeHidden();
    await lab.word("awful").hover();
    await page.keyboard.press("a");
    await expect(lab.button("Label awful")).toBeVisible();
    await lab.button("Label great").click();
    await expect(lab.dialog.getByLabel("Anchor")).toHaveValue("good");
    await lab.button("Save label").click();
    await lab.button("Labels (2)").click();
  });

  await test.step("rescore", async () => {
    await expect(page.getByText("1 of 1 triple scored")).toBeVisible();
    await expect(lab.axis("Triples (f_T)")).toBeVisible();
    await page.screenshot({
      path: test.info().outputPath("workspace.png"),
      animations: "disabled",
    });
  });

  await test.step("export", async () => {
    const labels = String(await lab.download("Export labels"));
    expect(labels).toContain("good\tawful\tantonym");
    const shown = Number((await lab.column("triples")).at(-1));
    await lab.button("Evaluate and export").click();
    await lab.dialog.getByLabel("Format").selectOption("word2vec, text");
    const file = String(await lab.download("Export vectors"));
    expect(shown).toBeCloseTo(cosine(file, "good", "great") - cosine(file, "good", "awful"), 2);
  });
});

test("the views are linked", async ({ page }) => {
  const lab = new ExperimentPage(page);
  await lab.start();
  await lab.sweep();
  await lab.query("good");

  await test.step("a brush moves and resizes, and survives a flip", async () => {
    await lab.brush("window", 0.01, 0.15);
    expect(await lab.column("window")).toEqual(["10", "10"]);
    await lab.brush("window", 0.08, 0.62);
    expect(await lab.column("window")).toEqual(["5", "5"]);
    await lab.drag(lab.axis("window").locator(".handle--s"), [0.5, 0.5], [0.5, 25]);
    await expect(lab.count).toHaveText("4 of 6 models");
    const handle = lab.axis("window").locator(".handle--n");
    const before = (await handle.boundingBox())!.y;
    await lab.button("window").dblclick();
    expect((await handle.boundingBox())!.y).toBeLessThan(before);
    await expect(lab.count).toHaveText("4 of 6 models");
    await page.keyboard.press("Escape");
  });

  await test.step("the heatmap moves, its rows filter and its cells label", async () => {
    await lab.drag(lab.button("Nearest to good"), [0.5, 0.5], [-4, 0.5]);
    const left = async (of: typeof lab.map) => (await of.boundingBox())!.x;
    expect(await left(lab.heatmap)).toBeLessThan(await left(lab.axis("retro")));
    await lab.drag(page.getByRole("group", { name: "Row selector" }), [0.5, 0.05], [0.5, 0.25]);
    await expect(lab.rows).toHaveCount(2);
    await lab.button("Clear filters").click();
    const nearest = await lab.heatmap.getByRole("button").first().innerText();
    await lab.heatmap.locator("canvas").click({ position: { x: 4, y: 4 } });
    await expect(lab.dialog.getByLabel("Word")).toHaveValue(nearest);
    await page.keyboard.press("Escape");
  });

  await test.step("a highlight zooms its column, and survives a change of model", async () => {
    const farthest = (await lab.heatmap
      .locator("[data-column]")
      .last()
      .getAttribute("data-column"))!;
    await expect(lab.button(`Label ${farthest}`)).toBeHidden();
    await lab.word(farthest).click();
    await page.getByLabel("Words shown").selectOption("15 nearest");
    await lab.rows
      .last()
      .getByRole("button", { name: /^Model/ })
      .click();
    await expect(lab.rows.last()).toHaveAttribute("aria-current", "true");
    await expect(lab.heatmap.locator("[data-column]")).toHaveCount(16);
    await expect(lab.word(farthest)).toHaveAttribute("aria-pressed", "true");
    await expect(lab.button(`Label ${farthest}`)).toBeVisible();
  });

  await test.step("a word is labelled in one click, and the next takes the label away", async () => {
    // A new layout may carry the word away from under the pointer.
    const toggle = () =>
      expect(async () => {
        await lab.word("great").hover();
        await lab.button("Label great as synonym").click({ timeout: 5000 });
      }).toPass();
    await toggle();
    await expect(lab.button("Labels (1)")).toBeVisible();
    await toggle();
    await expect(lab.button("Labels (0)")).toBeVisible();
  });

  await test.step("the map of all words pans, and returns", async () => {
    await page.getByLabel("Words shown").selectOption("All words");
    await expect(lab.map.locator("[data-word]")).toHaveCount(30);
    await lab.drag(lab.map, [0.01, 0.5], [0.7, 0.5]);
    await expect(lab.map.locator("[data-word]")).not.toHaveCount(30);
    await lab.button("Fit the map").click();
    await expect(lab.map.locator("[data-word]")).toHaveCount(30);
  });

  await test.step("the scatter matrix brushes the axes", async () => {
    await lab.button("Scatter matrix").click();
    // Of its five rows and columns, this cell has window across and retro up.
    await lab.drag(
      lab.panel("Scatter matrix").getByRole("application"),
      [0.002, 0.398],
      [0.198, 0.33],
    );
    await expect(lab.count).toHaveText("3 of 6 models");
    await expect(lab.axis("retro").locator(".selection")).toBeVisible();
  });
});

test("a model is noted, varied, evaluated, hidden and deleted", async ({ page }) => {
  const lab = new ExperimentPage(page);
  await lab.start();
  await lab.button("Train").first().click();
  await lab.dialog.getByLabel("Name").fill("<b>first</b>");
  await lab.dialog.getByLabel("sample", { exact: true }).fill("0");
  await lab.button("Start training").click();
  await expect(lab.count).toHaveText("1 of 1 model");

  await lab.button(/^Labels/).click();
  await lab.button("Import labels").click();
  await lab.dialog.getByLabel("Hold them all out").check();
  await expectAccessible(page);
  const triples = textFile("test.tsv", "anchor\tsynonym\tantonym\ngood\tfine\tpoor\n");
  await lab.dialog.getByLabel("Choose a file of labels").setInputFiles(triples);
  await expect(page.getByText("1 held out")).toBeVisible();

  await lab.button("Evaluate and export").click();
  await lab.button("Run final evaluation").click();
  await expect(lab.dialog.getByRole("row", { name: /^Triples \(f_T\)/ })).toHaveText(
    /n\/a\s*–\s*\d\.\d+/,
  );
  await lab.dialog.getByLabel("Notes").fill("The baseline");
  await page.keyboard.press("Escape");
  await lab.button("Evaluate and export").click();
  await expect(lab.dialog.getByLabel("Notes")).toHaveValue("The baseline");
  await lab.button("Train a variation").click();
  await expect(lab.dialog.getByLabel("sample", { exact: true })).toHaveValue("0");
  await lab.dialog.getByLabel("window", { exact: true }).fill("3");
  await lab.button("Start training").click();
  await expect(lab.count).toHaveText("2 of 2 models");

  await lab.button("Star <b>first</b>").click();
  await expect(lab.button("Unstar <b>first</b>")).toBeVisible();
  await lab.button("Hide <b>first</b>").click();
  await expect(lab.count).toHaveText("1 of 1 model");
  await lab.button("Evaluate and export").click();
  await lab.button("Delete…").click();
  await lab.button("Delete").click();
  await expect(page.getByText("Every model is hidden", { exact: true })).toBeVisible();
});

test("the example opens on its first models, and its sweep pauses", async ({ page }) => {
  const lab = new ExperimentPage(page);
  await page.getByRole("button", { name: "State of the Union" }).click();
  await lab.button(/^Sweeping/).click();
  await lab.button("Pause the sweep").click();
  await expectAccessible(page);
  await lab.button("Resume the sweep").click();
  await expect(lab.word("freedom")).toBeVisible();
  await expect(lab.count).toHaveText("12 of 12 models");
});

test("a training and a sweep are cancelled", async ({ page }) => {
  const lab = new ExperimentPage(page);
  await lab.start();
  const slow = { sample: "0", size: "1000", negative: "50", epochs: "1000" };
  await lab.button("Train").first().click();
  await lab.dialog.getByLabel("Name").fill("slow");
  for (const [name, value] of Object.entries(slow)) {
    await lab.dialog.getByLabel(name, { exact: true }).fill(value);
  }
  await lab.button("Start training").click();
  await expect(page.getByText(/words\/s/).first()).toBeAttached();
  await lab.button("Cancel slow").click();
  await expect(lab.button(/on the way/)).toBeHidden();

  await lab.button("Sweep").first().click();
  for (const [name, value] of Object.entries(slow)) {
    await lab.dialog.getByLabel(name, { exact: true }).fill(value);
  }
  await lab.button("Start sweep").click();
  await lab.button(/^Sweeping/).click();
  await lab.button("Cancel the sweep").click();
  await expect(lab.button(/^Sweeping|on the way/)).toBeHidden();
  await expect(page.getByText("No model to compare")).toBeVisible();
  await expect(lab.rows.filter({ hasText: "slow" })).toContainText("Cancelled");
  await expect(lab.rows.filter({ hasNotText: "Cancelled" })).toHaveCount(0);
});

test("a frozen pretrained model is retrofitted to an uploaded lexicon", async ({ page }) => {
  const lab = new ExperimentPage(page);
  await lab.start();
  await lab.button("Tests and lexicon").click();
  await lab.dialog.getByLabel("Upload a lexicon").setInputFiles(textFile("own.txt", "good bad\n"));
  await expect(lab.dialog.getByRole("combobox")).toHaveValue("uploaded");
  await expectAccessible(page);
  await lab.button("Close").click();
  await lab.button("Import").first().click();
  const given = textFile("glove.txt", "good 1 0\nbad 0 1\nfine 3 4\nfilm 4 3\n");
  await lab.dialog.getByLabel("Choose a vector file").setInputFiles(given);
  await expect(lab.count).toHaveText("1 of 1 model");

  await lab.button("Train").first().click();
  await lab.dialog.getByLabel("Start from a pretrained model").selectOption({ index: 1 });
  await expect(lab.dialog.getByLabel("size", { exact: true })).toHaveValue("2");
  await lab.dialog.getByLabel("lockf", { exact: true }).fill("0");
  await lab.dialog.getByLabel("retro", { exact: true }).fill("0.5");
  await expectAccessible(page);
  await lab.button("Start training").click();
  await expect(lab.count).toHaveText("2 of 2 models");
  await lab.button("Evaluate and export").click();
  await lab.dialog.getByLabel("Format").selectOption("word2vec, text");
  const file = String(await lab.download("Export vectors"));
  expect(cosine(file, "fine", "film")).toBeCloseTo(24 / 25, 4);
  // At retro 0.5, two lone synonyms settle at (2, 1) and (1, 2).
  expect(cosine(file, "good", "bad")).toBeCloseTo(4 / 5, 2);
});

test("the sweep form writes a configuration, and opens it again", async ({ page }) => {
  const lab = new ExperimentPage(page);
  await lab.start();
  await lab.button("Sweep").first().click();
  await lab.button("Bayesian").click();
  await lab.dialog.getByLabel("How alpha is set").getByText("Range").click();
  await lab.dialog.getByLabel("Highest alpha").fill("0.2");
  const file = String(await lab.download("Download sweep.json"));
  expect(JSON.parse(file)).toMatchObject({
    strategy: "bayes",
    space: { alpha: { low: 0.01, high: 0.2, log: true }, window: [2, 5, 10] },
  });

  await lab.button("Cancel").click();
  await lab.button("Sweep").first().click();
  await lab.dialog.locator("input[type=file]").setInputFiles(textFile("sweep.json", file));
  await expect(lab.dialog.getByLabel("Highest alpha")).toHaveValue("0.2");
  await expect(lab.dialog.getByRole("status")).toContainText("20 trials");
});

test.describe("bad input", () => {
  test.use({ expectedStatuses: [422] });

  test("is answered with its cause, in place", async ({ page }) => {
    const lab = new ExperimentPage(page);
    await lab.start();
    await lab.button("Sweep").first().click();
    await lab.dialog.getByLabel("negative", { exact: true }).fill("0");
    await expect(lab.dialog.getByRole("alert")).toContainText("would learn nothing");
    await expect(lab.button("Start sweep")).toBeDisabled();
    await lab.button("Cancel").click();

    await lab.button("Import").first().click();
    const picker = lab.dialog.getByLabel("Choose a vector file");
    await picker.setInputFiles(textFile("short.txt", "3 2\ngood 1 0\nbad 0 1\n"));
    await expect(lab.dialog.getByRole("alert")).toContainText(/3.*2/);
    await expectAccessible(page);
    await picker.setInputFiles(textFile("glove.txt", "good 1 0\nbad 0 1\nfine 0.9 0.2\n"));
    await expect(lab.count).toHaveText("1 of 1 model");

    await lab.query("goood");
    await expect(lab.panel("Explorer").getByRole("alert")).toContainText("Did you mean “good”");
    await lab.query("good –bad fine");
    await expect(lab.word("good − bad + fine")).toBeVisible();
  });
});

test("a table's columns can be chosen", async ({ page }) => {
  const lab = new ExperimentPage(page);
  await page.getByLabel("Upload a corpus").setInputFiles(reviews("words,mood,part"));
  await lab.button("Columns").click();
  await expect(page.getByRole("combobox", { name: "Text" })).toHaveValue("words");
  await page.getByRole("combobox", { name: "Label" }).selectOption("mood");
  await lab.button("Read").click();
  await expect(lab.panel("Corpus")).toContainText(/pos\s*600/);
});

import { randomLcg, randomNormal, range } from "d3";
import { expectAccessible } from "./accessibility";
import { ExperimentPage, MOODS, textFile } from "./experiment-page";
import { expect, test } from "./fixtures";
import { StudyPage } from "./study-page";

const TOPICS = [..."abcdefghijklmnopqrst"];
const DRIFTER = "topicc5";

/** Fifteen words around each topic. The drifter may lie with another topic than its own. */
function vectors(name: string, seed: number, driftsTo: string) {
  const noise = randomNormal.source(randomLcg(seed))(0, 0.08);
  const lines = range(15).flatMap((place) =>
    TOPICS.map((own) => {
      const word = `topic${own}${place}`;
      const topic = word === DRIFTER ? driftsTo : own;
      return [word, ...TOPICS.map((axis) => Number(axis === topic) + noise())].join(" ");
    }),
  );
  return textFile(name, lines.join("\n"));
}

test("two models' differences are read, their pairs labelled and their words studied", async ({
  page,
}) => {
  const lab = new ExperimentPage(page);
  await lab.start();
  for (const [index, file] of [vectors("c.txt", 0.1, "c"), vectors("k.txt", 0.7, "k")].entries()) {
    await lab.button("Import").first().click();
    await lab.dialog.getByLabel("Choose a vector file").setInputFiles(file);
    await expect(lab.count).toContainText(`${index + 1} of ${index + 1}`);
  }

  await test.step("the word that moved comes first, with both of its neighbourhoods", async () => {
    await lab.button("Compare two models").click();
    const panel = lab.panel("Differences");
    const words = panel.getByRole("listbox");
    await expect(words.getByRole("option")).toHaveText([new RegExp(DRIFTER)]);
    for (const [side, topic] of ["k", "c"].entries()) {
      const neighbours = panel.getByRole("list").nth(side).getByRole("listitem");
      await expect(neighbours).toHaveText(range(10).map(() => new RegExp(`topic${topic}`)));
    }
    await words.press("Enter");
    await expect(lab.button(`Nearest to ${DRIFTER}`)).toBeVisible();
    await expectAccessible(page);

    await lab.button("All words").click();
    await words.press("ArrowDown");
    const second = await words.getByRole("option").nth(1).locator("span").first().innerText();
    await expect(page).toHaveURL(new RegExp(`differing=${second}`));
    await page.reload();
    await expect(panel.getByRole("heading", { level: 3 }).first()).toContainText(second);
    await panel.getByRole("button", { name: "Download as an image" }).click();
    expect(String(await lab.download("Download SVG"))).toContain(second);
    await lab.button("Close the differences").click();
  });

  await test.step("the queue takes S, A, Space and U", async () => {
    await lab.button("Labels (0)").click();
    await lab.button("Suggest").click();
    const asked: string[][] = [];
    for (const key of ["s", "Space", "a", "u", "s"]) {
      asked.push((await page.getByRole("status", { name: "Pair" }).innerText()).split(/\s+and\s+/));
      await page.keyboard.press(key);
    }
    expect(asked[4]).toEqual(asked[2]);
    await expect(page.getByText("2 labelled · 1 skipped")).toBeVisible();
    const stored = async () =>
      (await lab.stored()).labels.map(({ anchor, word, kind }) => [anchor, word, kind]);
    await expect.poll(stored).toEqual([asked[0], asked[2]].map((pair) => [...pair, "synonym"]));

    await page.getByLabel(`An antonym of “${asked[2][0]}”?`).fill("topica1");
    await page.keyboard.press("Enter");
    await expect(lab.button("skip")).toBeFocused();
    await expect(lab.axis("Triples (f_T)")).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await expect(lab.labelsOf(asked[2][0]).first()).toHaveText(/topica1\s*antonym/);
  });

  await test.step("a model opens as a study, with a lexicon's columns", async () => {
    await lab.button("Evaluate and export").click();
    await lab.button("Open as a study…").click();
    const entries = range(15).flatMap((n) => [`topica${n},first`, `topicb${n},second`]);
    const lexicon = textFile("topics.csv", ["word,theme", ...entries].join("\n"));
    await page.getByLabel("Upload a lexicon").setInputFiles(lexicon);
    await expect(page.getByRole("combobox", { name: "Lexicon" })).not.toHaveValue("");
    await expectAccessible(page);
    await lab.button("Open the study").click();
    // Frequency, its rank, label, anchor, "in lexicon" and theme.
    await expect(lab.button("20 features, 6 attributes")).toBeVisible();
    await expect(page.getByRole("cell", { name: "topica0", exact: true })).toBeVisible();
    await expect(new StudyPage(page).clusters.first()).toContainText(/topic\w+, topic/);
  });
});

async function startWithTriples(lab: ExperimentPage) {
  await lab.start();
  await lab.button("Labels (0)").click();
  await lab.button("Import labels").click();
  const triples = range(5).map((n) => [MOODS.pos[n], MOODS.pos[n + 5], MOODS.neg[n]].join("\t"));
  const file = textFile("triples.tsv", ["anchor\tsynonym\tantonym", ...triples].join("\n"));
  await lab.dialog.getByLabel("Choose a file of labels").setInputFiles(file);
}

test("the window matters where a wide one reveals a review's mood", async ({ page }) => {
  const lab = new ExperimentPage(page);
  await startWithTriples(lab);
  await lab.button("Tuning").click();
  await lab.button("Sweep").first().click();
  const sweep = { space: { window: [1, 10], seed: range(4) }, fixed: { sample: 0 } };
  const file = textFile("sweep.json", JSON.stringify(sweep));
  await lab.dialog.locator("input[type=file]").setInputFiles(file);
  await expect(lab.dialog.getByRole("status")).toContainText("8 trials");
  await lab.button("Start sweep").click();
  await expect(lab.count).toHaveText("8 of 8 models");
  await expect(page.getByRole("figure")).toHaveText([/window\s*\d+%\s*best at 10/]);
  await expect(page.getByTitle(/^window explains \d+% of the variance in Score/)).toBeVisible();

  await page.getByRole("slider", { name: "Filter by window" }).press("ArrowUp");
  await expect(lab.panel("What matters")).toContainText("No hyperparameter varies");
});

test("a sweep is tuned: the front, the leaders and more models", async ({ page }) => {
  const lab = new ExperimentPage(page);
  await startWithTriples(lab);
  await lab.sweep();
  await lab.button("Tuning").click();
  await page.getByLabel("Objective").selectOption("Triples (f_T)");
  const { models } = await lab.stored();

  await test.step("the front and the crown are those of the metrics", async () => {
    const points = models.map(({ name, metrics }) => {
      return { name, gain: metrics.triples!, cost: metrics.train_seconds! };
    });
    const front = points.filter((a) =>
      points.every((b) => b === a || b.gain < a.gain || b.cost > a.cost),
    );
    front.sort((a, b) => a.cost - b.cost);
    const rings = lab.panel("Trade-off").getByRole("button", { name: /on the front/ });
    const ringed = () => rings.evaluateAll((all) => all.map((ring) => ring.ariaLabel));
    await expect.poll(ringed).toEqual(front.map(({ name }) => `${name}, on the front`));
    const crown = page.getByRole("img", { name: /^The best on Triples/ });
    await expect(lab.rows.filter({ has: crown })).toContainText(front.at(-1)!.name);
    await expect(lab.panel("Leaders").getByRole("listitem").first()).toContainText(
      new RegExp(`${front.at(-1)!.gain.toFixed(3)}\\s*±0\\.\\d+`),
    );
    await expect(page.getByRole("figure", { name: "Effect of retro" })).toBeVisible();
    await expectAccessible(page);
  });

  await test.step("the keyboard brushes, and five more models are trained within", async () => {
    const brush = page.getByRole("slider", { name: "Filter by window" });
    await brush.press("ArrowDown");
    expect(await lab.column("window")).toEqual(["10", "10"]);
    await brush.press("ArrowDown");
    await brush.press("Shift+ArrowUp");
    await expect(brush).toHaveAttribute("aria-valuetext", "5 to 10");
    await lab.rows
      .first()
      .getByRole("button", { name: /^Model/ })
      .press("ArrowDown");
    await page.keyboard.press("Enter");
    await expect(lab.rows.nth(1)).toHaveAttribute("aria-current", "true");
    await lab.button("Train 5 more").click();
    await expect(lab.count).toHaveText("9 of 11 models");
    await brush.press("Delete");
    await expect(lab.count).toHaveText("11 of 11 models");
  });

  await test.step("the leader is repeated with other seeds", async () => {
    await lab.button("Try 4 more seeds").click();
    await expect(lab.count).toHaveText("15 of 15 models");
    const settings = (await lab.stored()).models.map(({ hyperparameters }) => hyperparameters);
    const repeats = settings.slice(-4);
    expect(new Set(repeats.map(({ seed }) => seed)).size).toBe(4);
    for (const repeat of repeats) {
      expect(settings.slice(0, -4)).toContainEqual({ ...repeat, seed: settings[0].seed });
    }
  });

  await test.step("the view outlasts a reload, and exports", async () => {
    await page.reload();
    await expect(page.getByLabel("Objective")).toHaveValue("triples");
    await lab.panel("What matters").getByRole("button", { name: "Download as an image" }).click();
    expect(String(await lab.download("Download SVG"))).toMatch(/>window<.*<path/s);
  });
});

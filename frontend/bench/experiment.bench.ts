/** No stored result answers an act: each query and each label is a new one. */
import { range } from "d3";
import { readdirSync } from "node:fs";
import { dataFile } from "../e2e/fixtures";
import { TimedExperiment } from "./experiment-acts";
import { test, type Timing } from "./harness";

const RETRO = range(10).map((tenths) => tenths / 10);

const austen = () =>
  readdirSync(dataFile("corpora/austen")).map((name) => dataFile(`corpora/austen/${name}`));

test("An experiment in the browser, by the size of its corpus", async ({ page, time, print }) => {
  const corpora = {
    "Austen, 0.7M tokens": austen(),
    "IMDB, 23M tokens": [dataFile("corpora/imdb.csv.gz")],
  };
  const lab = new TimedExperiment(page, time);
  await lab.warmUp();

  for (const [Corpus, paths] of Object.entries(corpora)) {
    const row = (Act: string, ...timings: Timing[]) => print({ Corpus, Act }, ...timings);
    row("Upload and tokenise", await lab.timeUpload(paths));
    await lab.button("Start experiment").click();
    await lab.importTriples();
    const training = await lab.timeTraining(1);
    // The page follows a training by its events, so no request spans it.
    const seconds = (await lab.stored()).models[0].metrics.train_seconds!.toFixed(1);
    row(`Train for an epoch (${seconds} s in the worker), and score`, training);
    await lab.grow({ retro: [0, 0.25, 0.5] }, { architecture: "cbow", epochs: 1 });
    row("Open four models", await lab.timeOpening());
    row("A query", ...(await lab.timeQueries()));
    row("A label, to the new scores", ...(await lab.timeLabels()));
    row("Export the vectors", await lab.timeExport());
    await lab.goHome();
  }
});

test("An experiment in the browser, by its models (a frame is 16.7 ms)", async ({
  page,
  time,
  print,
}) => {
  const lab = new TimedExperiment(page, time);

  for (const alphas of [1, 10]) {
    const alpha = range(alphas).map((step) => 0.05 + step / 100);
    const space = { size: [16, 32], window: [2, 5], alpha, retro: RETRO };
    const Models = String(4 * alphas * RETRO.length);
    const row = (Act: string, ...timings: Timing[]) => print({ Models, Act }, ...timings);
    await lab.timeUpload(austen());
    await lab.button("Start experiment").click();
    await lab.importTriples();
    await lab.grow(space, { architecture: "cbow", epochs: 1, min_count: 20 });
    row("Open", await lab.timeOpening());
    row("A query", ...(await lab.timeQueries()));
    for (const view of ["Scatter matrix", "Tuning", "Words"]) {
      await lab.button(view).click();
      row(`A move of a brush, in ${view}`, ...(await lab.timeBrushing()));
    }
    row("A label, to the new scores", ...(await lab.timeLabels()));
    await lab.goHome();
  }
});

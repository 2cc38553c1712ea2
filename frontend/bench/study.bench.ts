/** No stored result answers an act, but for the reopening, which is there to time just that. */
import { dataFile } from "../e2e/fixtures";
import { test, type Timing } from "./harness";
import {
  EDITED,
  EXPLANATION,
  NAMES,
  PICTURE,
  SELECTION,
  TimedStudy,
  writeDigits,
} from "./study-acts";

const VERDICT = "body:not(:has(dialog)) [aria-label=Evidence] button";
const SUGGESTIONS = "dialog [aria-label='Suggested splits'] button";
const EXPORTED = "body:not(:has([aria-label=Exporting]))";

test("A study in the browser", async ({ page, time, print }) => {
  const tables = [
    ["Customers, 2,240 × 29", dataFile("tables/marketing_campaign.csv"), "Income"],
    ["Digits, 100,000 × 50", writeDigits(100_000), "x0"],
  ];
  const study = new TimedStudy(page, time);
  const { dialog, editor } = study;
  const slide = (clr: number, shown: string) =>
    study.rested().then(() => study.timeSlider(clr, shown));
  await study.warmUp();

  for (const [Table, path, column] of tables) {
    const row = (Act: string, ...timings: Timing[]) => print({ Table, Act }, ...timings);
    async function thrice(name: string, values: number[], act: (value: number) => Promise<Timing>) {
      const timings = [];
      for (const value of values) timings.push(await act(value));
      row(name, ...timings);
    }

    row("Upload, to the preview", await study.timeUpload(path));
    row(
      "Start a study, to its picture",
      await study.timeClick(study.button("Start study"), PICTURE),
    );

    await study.rested();
    await study.openSplit("All rows", column);
    await dialog.getByLabel("Bins").selectOption("quantile");
    const bars = dialog.getByRole("spinbutton", { name: "Bars" });
    await thrice("Binning", [8, 12, 16], (count) => time(() => bars.fill(String(count))));
    const make = dialog.getByRole("button", { name: /^Make \d+ classes/ });
    row("A split, to its picture", await study.timeClick(make, EDITED));

    await study.rested();
    const pie = editor.getByRole("button", { name: `Split ${column}` }).first();
    row("Suggested splits", await study.timeClick(pie, SUGGESTIONS));
    row(
      "A split, to its evidence",
      await study.timeClick(page.locator(SUGGESTIONS).first(), VERDICT),
    );

    await thrice("The slider", [20, 40, 60], (clr) => slide(clr, PICTURE));
    row("The slider, to the clusters' names", await slide(10, NAMES));
    await thrice("A lasso, to the selection", [0.5, 0.6, 0.7], (size) =>
      study.timeLasso(size, SELECTION),
    );
    await thrice("A lasso, to its explanation", [0.55, 0.65, 0.75], (size) =>
      study.timeLasso(size, EXPLANATION),
    );

    await study.button("Export").click();
    row("Export as CSV", await study.timeClick(study.button("Download CSV"), EXPORTED));

    const { pathname } = new URL(page.url());
    await study.goHome();
    row("Reopen the study", await study.timeClick(page.locator(`a[href="${pathname}"]`), PICTURE));
    await study.rested();
    await study.goHome();
  }
});

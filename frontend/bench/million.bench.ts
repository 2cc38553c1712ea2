import { expect } from "../e2e/fixtures";
import { IDLE, test } from "./harness";
import { EDITED, EXPLANATION, SELECTION, TimedStudy, writeDigits } from "./study-acts";

const ROWS = 1_000_000;
const SKETCH = `[aria-label="Projection of 20,000 rows"]`;
const WHOLE = `${IDLE} [aria-label="Projection of 1,000,000 rows"]`;

test("A million rows in the browser", async ({ page, time, print }) => {
  const path = writeDigits(ROWS);
  const study = new TimedStudy(page, time);
  await study.warmUp();

  print({ Act: "Upload, to the preview" }, await study.timeUpload(path));
  const start = study.button("Start study");
  print({ Act: "Start a study, to its sketch" }, await study.timeClick(start, SKETCH));

  await study.rested();
  await study.openSplit("All rows", "digit");
  const make = study.dialog.getByRole("button", { name: "Make 10 classes" });
  print({ Act: "A split, to all the points" }, await study.timeClick(make, EDITED));
  await study.rested();
  print({ Act: "The slider, to its sketch" }, await study.timeSlider(60, SKETCH));
  print({ Act: "The slider, to all the points" }, await study.timeSlider(30, WHOLE));

  print({ Act: "A lasso, to the selection" }, await study.timeLasso(0.6, SELECTION));
  for (const size of [0.3, 0.5, 0.7]) {
    const timing = await study.timeLasso(size, EXPLANATION);
    const [rows] = (await page.locator(SELECTION).innerText()).match(/[\d,]+/)!;
    print({ Act: `A lasso of ${rows} rows, to its explanation` }, timing);
  }

  await page.keyboard.press("Escape");
  const grid = page.getByRole("table", { name: "Rows" });
  const filled = "[role=table]:not(:has([role=cell]:empty))";
  print({ Act: "Scroll to the last row" }, await time(() => grid.press("End"), filled));
  await expect(grid.getByRole("rowheader").last()).toHaveText(String(ROWS - 1));
});

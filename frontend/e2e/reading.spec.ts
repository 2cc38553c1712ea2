import { dataFile, expect, test } from "./fixtures";
import { StudyPage } from "./study-page";

test("what the preview understood can be corrected, and stays so", async ({ page }) => {
  const text = "old;names;here\nzip;ozone;wind\n10115;-200;3,5\n80331;41,5;4\n20095;12;5,5\n";
  await new StudyPage(page).upload({ name: "air.csv", text });
  const column = (name: string) => page.getByRole("row").filter({ hasText: name }).first();
  await expect(page.getByLabel("Separator")).toHaveValue(";");

  await page.getByLabel("Header row").selectOption({ label: "2: zip, ozone, wind" });
  await page.getByLabel("wind as attribute").check();
  await page.getByLabel("Also missing").fill("-200");
  await page.keyboard.press("Enter");
  await expect(column("ozone")).toContainText(/12 to 41.5\s*1$/);
  await page.getByLabel("Type of zip").selectOption("category");
  await expect(column("zip")).toContainText("3 values: 10115");
  await expect(page.getByLabel("wind as attribute")).toBeChecked();

  await page.getByLabel("Type of ozone").selectOption("date");
  await expect(page.getByRole("alert")).toContainText("“ozone” cannot be read as dates");
  await expect(page.getByLabel("Type of ozone")).toHaveValue("number");

  await page.reload();
  await expect(page.getByLabel("Also missing")).toHaveValue("-200");
  await page.getByRole("button", { name: "Undo corrections" }).click();
  await expect(page.getByLabel("Type of old")).toBeVisible();
});

test("a file that cannot be read can be corrected too", async ({ page }) => {
  await new StudyPage(page).upload({ name: "ragged.csv", text: "a,b\n1,2\n3,4,5\n6,7\n" });
  await expect(page.getByRole("alert")).toContainText("Row 3 of the file has 3 cells");
  await page.getByLabel("Header row").selectOption("None");
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("4 rows × 3 columns");
});

test("a vector is one line of the form, and is studied by cosine distance", async ({ page }) => {
  const study = new StudyPage(page);
  const record = (row: number) => ({
    topic: "ab"[row % 2],
    v: Array.from({ length: 16 }, (_, at) => Math.sin(row * at) + 3 * +(at === row % 2)),
  });
  const text = Array.from({ length: 60 }, (_, row) => JSON.stringify(record(row))).join("\n");
  await study.upload({ name: "texts.jsonl", text });
  await expect(page.getByLabel("v as feature")).toBeChecked();
  await page.getByRole("button", { name: "List the columns of v" }).click();
  await page.getByLabel("v[15] as feature").uncheck();
  await page.getByLabel("Scaling").selectOption("Cosine distance");
  await page.getByRole("button", { name: "Start study" }).click();
  await study.settled();
  await expect(page.getByRole("button", { name: "15 features, 1 attribute" })).toBeVisible();
});

test("another sheet of a workbook can be chosen", async ({ page }) => {
  await new StudyPage(page).upload(dataFile("messy/deaths.xlsx"));
  await expect(page.getByRole("table", { name: "Rows" })).toContainText("David Bowie");
  await page.getByLabel("Sheet").selectOption("other");
  await expect(page.getByRole("table", { name: "Rows" })).toContainText("Vera Rubin");
});

test("a saved tree applies to another table", async ({ page }) => {
  const study = new StudyPage(page);
  const begin = async (rows: number) => {
    const lines = Array.from(
      { length: rows },
      (_, row) => `${"ab"[row % 2]},${row}.5,${row % 7}.5`,
    );
    await page.goto("/");
    await study.upload({ name: "month.csv", text: ["town,x,y", ...lines].join("\n") });
    await page.getByRole("button", { name: "Start study" }).click();
    await study.settled();
  };
  const apply = async (path: string) => {
    const choosing = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Apply a saved tree" }).click();
    await (await choosing).setFiles(path);
  };
  await begin(20);
  await study.openSplit("All rows", "town");
  await study.makeClasses(2);
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save the tree" }).click();
  const saved = await (await downloading).path();

  await begin(30);
  await apply(saved);
  await expect(study.legend).toHaveText([/town = a\s*15/, /town = b\s*15/]);
});

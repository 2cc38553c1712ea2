import { extent } from "d3";
import { expectAccessible } from "./accessibility";
import { expect, test } from "./fixtures";
import { press, tabTo } from "./keyboard";
import { csv, StudyPage } from "./study-page";

test("a table is studied from upload to report without a pointer", async ({ page }) => {
  const study = new StudyPage(page);
  const { keyboard } = page;

  async function repeat(key: string, times: number) {
    for (let done = 0; done < times; done++) await keyboard.press(key);
  }

  await test.step("upload", async () => {
    await expectAccessible(page);
    const line = (row: number) => {
      const [stage, height, girth] = row < 60 ? ["young", 1, 2] : ["old", 9, 30];
      return [stage, height + Math.sin(row), girth + Math.cos(7 * row)].join();
    };
    const buffer = Buffer.from(csv("stage,height,girth", 100, line));
    const choosing = page.waitForEvent("filechooser");
    await press(page.getByLabel("Upload a table"));
    await (await choosing).setFiles({ name: "trees.csv", mimeType: "text/csv", buffer });
    await expect(page.getByRole("cell", { name: "young" }).last()).toBeVisible();
    await expectAccessible(page);
    await press(study.button("Start study"));
    await study.settled();
  });

  await test.step("split at a typed edge, and read a slice", async () => {
    await press(study.button("Split All rows"));
    await tabTo(study.dialog.getByLabel("Attribute"));
    await keyboard.type("height");
    await tabTo(study.dialog.getByLabel("Bins"));
    await keyboard.type("Typed");
    await tabTo(study.dialog.getByLabel("Edges", { exact: true }));
    await keyboard.type("5");
    await expect(study.dialog.getByLabel(/60 rows, class 1/)).toBeVisible();
    await press(study.button("Make 2 classes"));
    await expect(study.legend).toHaveText([/height < 5\s+60/, /height ≥ 5\s+40/]);

    await tabTo(study.button("Split height ≥ 5"));
    await expect(study.button("Split height ≥ 5").locator("path")).toHaveCount(2);
    await keyboard.press("ArrowRight");
    await expect(page.getByRole("tooltip")).toContainText(/height: mean (8\.9|9)/);
    await keyboard.press("ArrowRight");
    await expect(page.getByRole("tooltip")).toContainText("girth");
  });

  const slider = page.getByRole("slider", { name: "CLR" });
  await test.step("slide, zoom and pan", async () => {
    await tabTo(slider);
    await repeat("PageUp", 3);
    await expect(slider).toHaveValue("30");
    await study.settled();
    await expect(study.evidence).toContainText("The data agrees");

    await tabTo(page.getByRole("application", { name: /^Picture/ }));
    await keyboard.press("+");
    await expect(page).toHaveURL(/zoom=%5B1\.5/);
    const zoomed = page.url();
    await keyboard.press("ArrowLeft");
    await expect(page).not.toHaveURL(zoomed);
    await keyboard.press("0");
    await expect(page).not.toHaveURL(/zoom/);
  });

  await test.step("select A with the box, and B by its class", async () => {
    const box = page.getByRole("application", { name: "Selection box" });
    await keyboard.press("s");
    await repeat("Shift+ArrowRight", 5);
    await repeat("Shift+ArrowUp", 5);
    const { x, y, width, height } = (await study.plot.boundingBox())!;
    const tall = await study.pointsOf("height ≥ 5");
    const steps = (axis: number, start: number, size: number) => {
      const [low, high] = extent(tall, (point) => point[axis]) as number[];
      return Math.round((((low + high) / 2 - start) / size - 0.5) * 40);
    };
    const [across, down] = [steps(0, x, width), steps(1, y, height)];
    await repeat(across < 0 ? "ArrowLeft" : "ArrowRight", Math.abs(across));
    await repeat(down < 0 ? "ArrowUp" : "ArrowDown", Math.abs(down));
    await expect(box).toHaveAccessibleDescription(/^40 rows/);
    await keyboard.press("Enter");
    await expect(study.explainer).toContainText("A 40 against the rest 60");

    await keyboard.press("b");
    await press(study.legend.first());
    await expect(study.explainer).toContainText("A 40 against B 60");
    await study.settled();
    await expect(study.factors.filter({ hasText: "height" })).toHaveAccessibleName(/^higher in A/);
  });

  await test.step("keep it", async () => {
    await press(study.button("Save a finding"));
    await keyboard.type("Old trees are tall");
    await press(study.button("Save"));
    await expect(page.getByRole("link", { name: "Old trees are tall" })).toBeVisible();
    await expectAccessible(page);
    const downloading = page.waitForEvent("download");
    await press(study.button("Download report"));
    expect((await downloading).suggestedFilename()).toMatch(/\.html$/);
  });
});

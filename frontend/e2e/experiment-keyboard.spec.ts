import { expectAccessible } from "./accessibility";
import { ExperimentPage, reviews } from "./experiment-page";
import { expect, test } from "./fixtures";
import { press, tabTo } from "./keyboard";

test("a corpus becomes an exported model without the mouse", async ({ page }) => {
  const lab = new ExperimentPage(page);
  const { keyboard } = page;
  const cursor = () => lab.map.getAttribute("aria-activedescendant");

  await test.step("upload and sweep", async () => {
    const chooser = page.waitForEvent("filechooser");
    await press(page.getByLabel("Upload a corpus"));
    await (await chooser).setFiles(reviews());
    await tabTo(lab.button("Start experiment"));
    await expectAccessible(page);
    await keyboard.press("Enter");
    await press(lab.button("Sweep").first());
    await press(lab.dialog.getByLabel("sample", { exact: true }), "0");
    await expect(lab.dialog.getByRole("paragraph").last()).toHaveText(/^sample /);
    await expectAccessible(page);
    await press(lab.button("Start sweep"));
    await expect(lab.count).toHaveText("6 of 6 models");
    await expect(lab.button(/^Sweeping/)).toBeHidden();
  });

  await test.step("axes filter, move and flip", async () => {
    await press(page.getByRole("slider", { name: "Filter by window" }), "ArrowDown");
    expect(await lab.column("window")).toEqual(["10", "10"]);
    await keyboard.press("Delete");
    await press(lab.button("window"), "ArrowRight", "ArrowUp");
    const left = async (name: string) => (await lab.button(name).boundingBox())!.x;
    expect(await left("retro")).toBeLessThan(await left("window"));
    await expect(lab.button("window options")).toContainText("↓");
  });

  await test.step("the heatmap's rows filter, and its cells label", async () => {
    await press(page.getByRole("combobox", { name: "Query" }), ..."good", "Enter");
    const cells = page.getByRole("application", { name: "Cells" });
    await press(cells, ...Array(5).fill("ArrowUp"), "Space");
    const [name] = (await page.getByRole("tooltip").innerText()).match(/Model \d+/)!;
    await expect(lab.rows).toHaveText([new RegExp(name)]);
    await press(cells, "Shift+ArrowDown", "Shift+ArrowDown");
    await expect(lab.count).toHaveText("3 of 6 models");
    await press(cells, "Escape", "ArrowRight", "Enter");
    const second = await lab.heatmap.locator("[data-column]").nth(1).getAttribute("data-column");
    await expect(lab.dialog.getByLabel("Word")).toHaveValue(second!);
    await expectAccessible(page);
    await press(lab.button("Save label"));
    await expect(cells).toBeFocused();
  });

  await test.step("the map's words are walked and labelled", async () => {
    await tabTo(lab.map);
    expect(await cursor()).toBe("word-good");
    const [synonym] = (await lab.stored()).labels;
    for (const key of ["ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight"]) {
      if (["word-good", `word-${synonym.word}`].includes((await cursor())!)) {
        await keyboard.press(key);
      }
    }
    await keyboard.press("a");
    await expect(lab.axis("Triples (f_T)")).toBeVisible();
    const [, antonym] = (await lab.stored()).labels;
    expect([`word-${antonym.word}`, antonym.kind]).toEqual([await cursor(), "antonym"]);
    await expectAccessible(page);
  });

  await test.step("the map zooms and pans, and its address keeps that", async () => {
    const dots = lab.map.locator("[data-word]");
    const word = (await cursor())!.replace("word-", "");
    const place = async () => (await lab.map.locator(`[data-word=${word}]`).boundingBox())!;
    const before = await place();
    const inward = before.x > page.viewportSize()!.width / 2 ? 1 : -1;
    await press(lab.map, inward > 0 ? "Shift+ArrowRight" : "Shift+ArrowLeft", "+", "+", "+");
    await expect.poll(async () => (await place()).x).toBeCloseTo(before.x - 60 * inward, 0);
    await expect(dots).not.toHaveCount(30);
    await expect(page).toHaveURL(/mapZoom=%5B3.375/);
    const zoomed = await place();
    await page.reload();
    await expect.poll(async () => Math.abs((await place()).x - zoomed.x)).toBeLessThan(8);
    await press(lab.map, "0");
    await expect(dots).toHaveCount(30);
  });

  await test.step("the scatter matrix brushes", async () => {
    await press(lab.button("Scatter matrix"));
    const plots = lab.panel("Scatter matrix").getByRole("application");
    await press(plots, "ArrowDown");
    await expect(plots).toHaveAccessibleName("Plot of window and Score");
    await press(plots, "ArrowUp", "Enter", "ArrowRight", "Shift+ArrowRight", "ArrowUp");
    expect((await lab.column("window")).sort()).toEqual(["2", "5"]);
    expect(await lab.column("retro")).toEqual(["0", "0"]);
    await expectAccessible(page);
    await keyboard.press("Delete");
  });

  await test.step("a lesser model is passed over for the best, which is exported", async () => {
    const names = lab.rows.getByRole("button", { name: /^Model/ });
    await press(names.first(), "ArrowDown", "ArrowDown", "Enter");
    await expect(lab.rows.nth(2)).toHaveAttribute("aria-current", "true");
    await press(lab.button("Evaluate and export"));
    await press(lab.button("Open the best"));
    await expectAccessible(page);
    const download = page.waitForEvent("download");
    await press(lab.button("Export vectors"));
    const [file, { models }] = [(await download).suggestedFilename(), await lab.stored()];
    const exported = models.find(({ name }) => file === `${name}.bin`)!;
    expect(exported.metrics.score).toBe(Math.max(...models.map(({ metrics }) => metrics.score!)));
  });
});

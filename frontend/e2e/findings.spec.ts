import type { Locator, Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { ExperimentPage } from "./experiment-page";
import { expect, test } from "./fixtures";
import { StudyPage } from "./study-page";

const MARKUP = '<img src="/x" onerror="alert(1)"> & more';

const button = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true });

/** Reload once the address has the parameter that was changed last. */
async function reloadWith(page: Page, parameter: string) {
  await expect(page).toHaveURL(new RegExp(`[?&]${parameter}`));
  await page.reload();
}

async function saved(page: Page, click: Locator): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), click.click()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

async function imageOf(chart: Locator, format: "SVG" | "PNG"): Promise<Buffer> {
  await button(chart, "Download as an image").first().click();
  return readFileSync(await saved(chart.page(), button(chart, `Download ${format}`)));
}

/** The size of an image file, and how strongly coloured its pixels are above its foot. */
function measure(page: Page, type: string, file: Buffer) {
  return page.evaluate(
    async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext("2d")!;
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0.25 * height, width, 0.6 * height);
      const coloured = data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 60);
      return { width, coloured: (4 * coloured.length) / data.length };
    },
    `data:${type};base64,${file.toString("base64")}`,
  );
}

async function saveFinding(page: Page, name: string, note: string) {
  await button(page, "Save a finding").click();
  await page.getByRole("dialog").getByLabel("Name").fill(name);
  await page.getByRole("dialog").getByLabel("Note").fill(note);
  await button(page, "Save").click();
  await expect(page.getByRole("link", { name })).toBeVisible();
}

/** Download the report, and open it from disk in a browser that has no network. */
async function openReport(page: Page) {
  const url = pathToFileURL(await saved(page, button(page, "Download report"))).href;
  const context = await page.context().browser()!.newContext({ offline: true });
  const report = await context.newPage();
  const requests: string[] = [];
  report.on("request", (request) => requests.push(request.url()));
  await report.goto(url);
  expect(requests.filter((each) => !each.startsWith("data:"))).toEqual([url]);
  const figures = await report
    .locator("img")
    .evaluateAll((all: HTMLImageElement[]) => all.map((each) => each.naturalWidth && each.alt));
  const text = await report.locator("body").innerText();
  await context.close();
  return { figures, text };
}

test("a study's view outlasts a reload, and its finding a change of tree", async ({ page }) => {
  const study = new StudyPage(page);
  await study.openExample("Four synthetic groups");
  await page.getByLabel("Projection", { exact: true }).selectOption({ label: "PCA" });
  await study.setClr(30);
  await study.lasso("A", "group = D");
  await study.lasso("B", "group = A");
  await page.getByLabel("Colour by").selectOption("x1");
  await study.plot.hover({ position: { x: 200, y: 150 } });
  await page.mouse.wheel(0, -80);
  await button(page, "Who (CF)").click();
  const view = async () => ({
    explanation: await study.explainer.getByRole("list", { name: "Factors" }).innerText(),
    legend: await page.getByRole("list", { name: "Colours" }).innerText(),
    lassos: await study.plot
      .locator(".lasso")
      .evaluateAll((all: SVGPathElement[]) =>
        all.map((each) => each.getBBox()).flatMap(({ x, y, width }) => [x, y, width]),
      ),
  });
  await expect(study.explainer.getByRole("img", { name: /^Distribution/ })).toBeVisible();
  await expect(page).toHaveURL(/zoom=/);
  const before = await view();
  expect(before.lassos).toHaveLength(6);

  await test.step("reload", async () => {
    await reloadWith(page, "factors=");
    const lassos = before.lassos.map((at) => expect.closeTo(at, 0));
    await expect.poll(view).toEqual({ ...before, lassos });
    await expect(page.getByRole("slider", { name: "CLR" })).toHaveValue("30");
    await expect(page.getByLabel("Projection", { exact: true })).toHaveValue("pca");
  });

  await test.step("images", async () => {
    const projector = page.getByRole("region", { name: "Data Projector" });
    await page.getByLabel("Colour by").selectOption("");
    await expect(study.legend).toHaveCount(4);
    const [svg, png] = [await imageOf(projector, "SVG"), await imageOf(projector, "PNG")];
    expect(String(svg)).toContain(">group = D</text>");
    expect(String(svg)).not.toMatch(/var\(|class=|foreignObject/);
    expect(String(svg)).toContain('href="data:image/png');
    const width = (await projector.boundingBox())!.width + 16;
    const [drawn, painted] = [
      await measure(page, "image/svg+xml", svg),
      await measure(page, "image/png", png),
    ];
    expect([drawn.width, painted.width]).toEqual([Math.round(width), Math.round(2 * width)]);
    // The lassos alone cover far less.
    expect(Math.min(drawn.coloured, painted.coloured)).toBeGreaterThan(0.01);
  });

  await test.step("report", async () => {
    await saveFinding(page, "D against A", MARKUP);
    const { figures, text } = await openReport(page);
    expect(figures).toEqual(["Data Projector", "Knowledge Editor", "Pattern Explainer"]);
    expect(text).toContain(MARKUP);
    expect(text).toMatch(/Evidence.*CLR\s+30%.*Seed\s+0.*Method\s+pca.*numpy \d/s);
    await button(page, "Close").click();
  });

  await test.step("an old finding leaves the study's tree alone", async () => {
    const classes = async () => {
      const reply = await page.request.get(`/api/v1${new URL(page.url()).pathname}`);
      return (await reply.json()).nodes.length - 1;
    };
    await button(page, "Delete mode").click();
    await button(page, "Delete group = D").click();
    await expect(study.legend).toHaveCount(3);
    await button(page, "Findings").click();
    await page.getByRole("link", { name: "D against A" }).click();
    await expect(page.getByRole("status", { name: "Own tree" })).toBeVisible();
    await reloadWith(page, "design=");
    await expect(study.legend).toHaveCount(4);
    await expect(study.factors.first()).toBeVisible();
    await button(page, "Split group = D").click();
    await expect(page.getByRole("alert")).toContainText("its own tree");
    expect(await classes()).toBe(3);

    await button(page, "Replace the study's with these").click();
    await expect.poll(classes).toBe(4);
    await button(page, "Undo").click();
    await expect.poll(classes).toBe(3);
  });
});

test.describe(() => {
  test.use({ expectedStatuses: [404] });

  test("an address stays short on a large table, and survives damage", async ({ page }) => {
    const study = new StudyPage(page);
    const line = (row: number) =>
      `${Math.sin(row ** 2) > 0 ? "up" : "down"},${row % 97}.5,${row % 89}.5`;
    const rows = Array.from({ length: 20_000 }, (_, row) => line(row));
    await study.upload({ name: "large.csv", text: ["side,x,y", ...rows].join("\n") });
    await button(page, "Start study").click();
    await page.getByLabel("Projection", { exact: true }).selectOption({ label: "PCA" });
    await page.getByLabel("Colour by").selectOption("side");
    await study.legend.filter({ hasText: "up" }).click();
    await reloadWith(page, "rows=");
    const up = rows.filter((row) => row.startsWith("up")).length.toLocaleString("en-US");
    await expect(study.explainer).toContainText(`A ${up} against`);
    expect(page.url().length).toBeLessThan(400);

    const url = new URL(page.url());
    const design = url.searchParams.get("design")!.slice(0, -9);
    const damage = { design, rows: "s.0123456789abcdef", colour: "gone", seed: "-1", clr: "15" };
    for (const [name, text] of Object.entries(damage)) url.searchParams.set(name, text);
    await page.goto(url.href);
    await expect(page.getByRole("status", { name: "Address" })).toContainText(
      "without its “design”, “seed”, “colour”, and “rows”",
    );
    await expect(page.getByRole("slider", { name: "CLR" })).toHaveValue("15");
    await expect(study.plot).toBeVisible();
  });
});

test("an experiment's view outlasts a reload, and becomes a finding", async ({ page }) => {
  const lab = new ExperimentPage(page);
  await lab.start();
  await lab.sweep();
  await lab.brush("retro", 0.6, 0.001);
  await lab.button("Sort by window").click();
  await lab.rows
    .last()
    .getByRole("button", { name: /^Model/ })
    .click();
  await lab.query("good -bad");
  const title = lab.panel("Comparison").getByRole("button", { name: "window", exact: true });
  await title.dblclick();
  await title.press("ArrowRight");
  await expect(lab.count).toHaveText("3 of 6 models");
  await expect(lab.word("great")).toBeVisible();
  const view = async () => ({
    windows: await lab.column("window"),
    window: await lab.axis("window").boundingBox(),
    flipped: await lab.button("window options").innerText(),
    brush: await lab.axis("retro").locator(".selection").boundingBox(),
    model: await page.getByTitle("The active model").innerText(),
    query: await page.getByRole("combobox", { name: "Query" }).inputValue(),
  });
  const before = await view();
  expect(before.flipped).toContain("↓");
  await reloadWith(page, "order=");
  await expect.poll(view).toEqual(before);

  await expect(lab.word("great")).toBeVisible();
  const svg = await imageOf(lab.panel("Comparison"), "SVG");
  expect(String(svg)).toMatch(/>window<.*>great</);
  expect((await measure(page, "image/svg+xml", svg)).coloured).toBeGreaterThan(0.01);

  await saveFinding(page, "Wide windows", "They part the moods.");
  const { figures, text } = await openReport(page);
  expect(figures).toEqual(["Comparison", "Explorer", "Hidden units"]);
  expect(text).toContain(before.model);
  expect(text).toMatch(/3 of 6 models pass.*seed\s+\d.*Nearest words/s);

  await lab.button("Edit “Wide windows”").click();
  await page.getByRole("dialog", { name: "Edit a finding" }).getByLabel("Name").fill("Wider");
  await lab.button("Save").click();
  await expect(page.getByRole("link", { name: "Wider" })).toBeVisible();
  await lab.button("Close").click();
  await page.keyboard.press("Escape");
  await expect(lab.count).toHaveText("6 of 6 models");
  await lab.button("Findings").click();
  await page.getByRole("link", { name: "Wider" }).click();
  await expect.poll(view).toEqual(before);

  await lab.button("Findings").click();
  await lab.button("Delete “Wider”").click();
  await lab.button("Delete").click();
  await expect(page.getByText("No findings yet")).toBeVisible();
});

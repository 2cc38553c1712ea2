import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { ExperimentPage, reviews } from "./experiment-page";
import { complaintsOf, TACIT } from "./fixtures";
import { expect, PASSWORD, type Person, test } from "./lab";

/** The path of a new experiment, which is the same in the API and in the app. */
async function newExperiment({ call }: Person, projectId: string): Promise<string> {
  const project = `/projects/${projectId}`;
  const upload = await call("POST", `${project}/uploads?name=reviews.csv`, reviews().buffer);
  const corpus = await call("POST", `${project}/corpora`, { uploads: [upload.id] });
  await call("GET", `/jobs/${corpus.reading.id}?wait=60`);
  return `/experiments/${(await call("POST", `/corpora/${corpus.id}/experiments`, {})).id}`;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

test.use({ expectedStatuses: [404, 409] });

test("two editors share an experiment, and a viewer follows them", async ({ team }) => {
  const { projectId, people } = await team("editor", "viewer");
  const path = await newExperiment(people[0], projectId);
  const [owner, editor, viewer] = people.map(({ page }) => new ExperimentPage(page));
  for (const { page } of people) await page.goto(`${path}?tab=labels&q=good`);

  await test.step("models and labels arrive live", async () => {
    await owner.sweep();
    for (const other of [editor, viewer]) await expect(other.count).toHaveText("6 of 6 models");
    await editor.addLabel("good", "fine", "synonym");
    await owner.addLabel("good", "bad", "antonym");
    await expect(viewer.labelsOf("good")).toHaveText([/bad\s*antonym/, /fine\s*synonym/]);
    await expect(viewer.axis("Triples (f_T)")).toBeVisible();
  });

  await test.step("a label that changed under its dialog is only replaced knowingly", async () => {
    for (const each of [owner, editor]) await each.button("fine synonym").click();
    await editor.dialog.getByLabel("Another kind").fill("milder");
    await editor.button("Save label").click();
    await expect(owner.labelsOf("good").last()).toContainText("milder");
    await owner.button("antonym").click();
    await owner.button("Save label").click();
    await expect(owner.dialog.getByRole("alert")).toContainText(/Someone else.*“milder”/);
    await owner.button("Save label").click();
    await expect(editor.labelsOf("good").last()).toHaveText(/fine\s*antonym/);

    await editor.addLabel("good", "fine", "synonym");
    await expect(editor.dialog.getByRole("alert")).toContainText("labelled “antonym” already");
    await editor.button("Replace label").click();
    await expect(owner.labelsOf("good").last()).toHaveText(/fine\s*synonym/);
  });

  await test.step("two editors who write one model's notes both keep their words", async () => {
    const [mine, theirs] = [owner, editor].map(({ dialog }) => dialog.getByLabel("Notes"));
    for (const each of [owner, editor]) await each.button("Details of Model 1").press("Enter");
    await mine.fill("Too narrow.");
    await theirs.fill("The quickest.");
    await theirs.press("Tab");
    await expect(owner.panel("Models").getByTitle("The quickest.")).toBeAttached();
    await expect(mine).toHaveValue("Too narrow.");
    await mine.press("Tab");
    for (const notes of [mine, theirs])
      await expect(notes).toHaveValue("The quickest.\n\nToo narrow.");
    for (const each of [owner, editor]) await each.button("Close").click();
  });

  await test.step("a viewer filters and queries, and is offered no change", async () => {
    await viewer.brush("retro", 0.99, 0.8);
    await expect(viewer.count).toHaveText("3 of 6 models");
    await viewer.query("dull");
    await viewer.word("bleak").press("Enter");
    await viewer.page.keyboard.press("s");
    await viewer.button("Evaluate and export").click();
    await expect(viewer.dialog.getByRole("table")).toContainText(/[\d.]+ to [\d.]+/);
    const edits = /^(Sweep|Train |Import|Add|Suggest|Label |Hold|Delete|Star|Hide$|Try|Open as)/;
    await expect(viewer.button(edits)).toHaveCount(0);
    await expect(viewer.page.getByRole("textbox")).toHaveCount(0);
    await expect(owner.count).toHaveText("6 of 6 models");
  });

  await test.step("a new role, and the experiment's end, arrive too", async () => {
    await people[0].call("PATCH", `/projects/${projectId}/members/${people[2].id}`, {
      role: "editor",
    });
    await expect(viewer.button("Train a variation")).toBeVisible();
    await people[0].call("DELETE", path);
    await expect(editor.page.getByRole("alert")).toContainText("no such experiment");
  });
});

test("the page catches up when its API is killed in a sweep", async ({ lab, team, browser }) => {
  const { projectId, people } = await team();
  const [owner] = people;
  const port = await freePort();
  const env = { ...process.env, ...lab.environment };
  const startApi = () => spawn(TACIT, ["api", "--port", `${port}`], { env, stdio: "ignore" });
  let api = startApi();
  // A page of its own, since the browser logs each refused connection as an error.
  const page = await browser.newPage();
  const complaints = complaintsOf(page, []);
  const workspace = new ExperimentPage(page);
  try {
    const path = await newExperiment(owner, projectId);
    await expect(() => page.goto(`http://127.0.0.1:${port}${path}?tab=labels`)).toPass();
    await page.getByLabel("Name").fill(owner.name);
    await page.getByLabel("Password").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await expect(page.getByText("Add some models")).toBeVisible();
    const sweep = { space: { window: [2, 3, 4, 5, 6, 7] }, fixed: { sample: 0, epochs: 30 } };
    await owner.call("POST", `${path}/sweeps`, sweep);
    await expect(workspace.count).toHaveText(/^[1-3] of/);
    api.kill("SIGKILL");
    expect((await owner.call("GET", path)).busy).toBe(true);
    await expect(page.getByText("Reconnecting")).toBeVisible();

    await workspace.query("dull");
    const labels = [{ anchor: "good", word: "bad", kind: "antonym" }];
    await owner.call("POST", `${path}/labels`, { labels });
    api = startApi();
    await expect(workspace.count).toHaveText("6 of 6 models");
    await expect(workspace.labelsOf("good")).toHaveCount(1);
    await expect(workspace.word("bleak")).toBeVisible();
    await expect(workspace.button("Nearest to dull")).toBeVisible();
    await expect(page.getByText(/Reconnecting|Sweeping/)).toBeHidden();
    expect(complaints.filter((text) => !/net::ERR_|WebSocket/.test(text))).toEqual([]);
  } finally {
    await page.close();
    api.kill("SIGKILL");
  }
});

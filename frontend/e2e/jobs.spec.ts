import { expectAccessible } from "./accessibility";
import { expect, test } from "./lab";

const TEXT = Array.from(
  { length: 3000 },
  (_, line) => `word${line % 97} word${line % 89} and more`,
);
const ENDLESS = { size: 1024, epochs: 1000, window: 50, negative: 50, sample: 0 };

test("a viewer watches an editor's job, which the owner cancels and retries", async ({ team }) => {
  const { projectId, people } = await team("editor", "viewer");
  const [owner, editor, viewer] = people;
  const project = `/projects/${projectId}`;
  const upload = await editor.call("POST", `${project}/uploads?name=words.txt`, TEXT.join("\n"));
  const corpus = await editor.call("POST", `${project}/corpora`, { uploads: [upload.id] });
  await editor.call("GET", `/jobs/${corpus.reading.id}?wait=60`);
  const experiment = await editor.call("POST", `/corpora/${corpus.id}/experiments`, {});

  for (const { page } of [owner, viewer]) await page.getByRole("link", { name: "Jobs" }).click();
  const [underWay, finished, workers, storage] = [
    "Under way",
    "Finished",
    "Workers",
    "Storage",
  ].map((name) => (who: typeof owner) => who.page.getByRole("region", { name }));
  await expect(workers(viewer)).toContainText("Takes batch and interactive jobs");
  await expect(storage(owner)).toContainText(/Shared\s*[\d.]+ kB/);

  await editor.call("POST", `${project}/uploads?name=forgotten.txt`, "words");
  await storage(owner).getByRole("button", { name: "Discard 1 unused upload" }).click();
  await expect(storage(owner).getByRole("button")).toHaveCount(0);

  await editor.call("POST", `${project}/tables?name=empty.csv`, "");
  await editor.call("POST", `/experiments/${experiment.id}/models`, { hyperparameters: ENDLESS });
  await expect(
    underWay(viewer).getByRole("progressbar", { name: "Train · Model 1" }),
  ).toBeVisible();
  await expect(underWay(viewer)).toContainText(editor.name);
  await expect(underWay(viewer).getByRole("button")).toHaveCount(0);

  await owner.page.getByRole("button", { name: "Cancel Train · Model 1" }).click();
  await expect(finished(viewer)).toContainText("Cancelled");
  await owner.page.getByRole("button", { name: "Retry Train · Model 1" }).click();
  await expect(underWay(viewer)).toContainText(owner.name);

  await finished(viewer).getByRole("button", { name: "Failed" }).click();
  await expect(finished(viewer).getByRole("row")).toHaveText([/What/, /empty\.csv.*is empty/s]);
  await expectAccessible(viewer.page);
  await owner.call("DELETE", `/experiments/${experiment.id}`);
});

test.describe(() => {
  test.use({ expectedStatuses: [404, 503] });

  test("the page catches up after an outage, and closes when access ends", async ({ team }) => {
    const { projectId, people } = await team("viewer");
    const [owner, { page, id }] = people;
    const sockets: { close: () => Promise<void> }[] = [];
    await page.routeWebSocket(/events/, (socket) =>
      socket.connectToServer().onMessage((message) => {
        socket.send(message);
        if (!sockets.includes(socket)) sockets.push(socket);
      }),
    );
    await page.goto(`/jobs/${projectId}`);
    await expect.poll(() => sockets.length).toBe(1);

    await page.route("**/api/**", (route) => route.fulfill({ status: 503 }));
    await sockets[0].close();
    await expect(page.getByText("Reconnecting")).toBeVisible();
    await owner.call("PATCH", `/projects/${projectId}`, { name: "Renamed" });
    await page.unrouteAll();
    await expect(page.getByRole("heading", { name: "Jobs of Renamed" })).toBeVisible();
    await expect(page.getByText("Reconnecting")).toBeHidden();

    await owner.call("DELETE", `/projects/${projectId}/members/${id}`);
    await expect(page.getByRole("alert")).toContainText("There is no such project");
  });
});

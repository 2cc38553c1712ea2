import type { WebSocketRoute } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { expect, test } from "./lab";
import { StudyPage } from "./study-page";

test.use({ expectedStatuses: [404, 409, 503] });

test("two editors and a viewer share a study", async ({ team }) => {
  const { projectId, people } = await team("editor", "viewer");
  const [first, second, viewer] = people.map(({ page }) => new StudyPage(page));
  const all = [first, second, viewer];
  const expectClasses = (count: number, studies = all) =>
    Promise.all(studies.map(({ legend }) => expect(legend).toHaveCount(count)));

  /** The second editor's connection, which can be made to lose its messages. */
  const line = { socket: undefined as WebSocketRoute | undefined, deaf: false };
  await second.page.routeWebSocket(/projects.*events/, (socket) => {
    line.socket = socket;
    socket.connectToServer().onMessage((message) => line.deaf || socket.send(message));
  });
  await first.page.getByRole("button", { name: "Four synthetic groups" }).click();
  await expect(first.page).toHaveURL(/studies/);
  const link = `${first.page.url().split("?")[0]}?method=pca&names=false`;
  await Promise.all(all.map(({ page }) => page.goto(link)));
  await expectClasses(4);

  await test.step("an edit arrives live, and a dialog that it overtakes says so", async () => {
    await second.button("Split All rows").click();
    await first.button("Delete mode").click();
    await first.button("Delete group = A").click();
    await expectClasses(3, [first, viewer]);
    await expect(second.dialog.getByRole("alert")).toContainText("replaces that change");
    await second.page.keyboard.press("Escape");
    await expect(first.button("Undo")).toBeEnabled();

    await second.button("Split group = B").click();
    await first.button("Delete group = B").click();
    await expect(second.page.getByRole("alert")).toContainText("“group = B” was removed");
    await expect(second.dialog).toBeHidden();
  });

  await test.step("an edit of a stale tree is refused", async () => {
    line.deaf = true;
    await first.button("Undo").click();
    await expectClasses(3, [first]);
    await second.button("Delete mode").click();
    await second.button("Delete group = C").click();
    await expect(second.page.getByRole("alert")).toContainText("your change was not made");
    await expectClasses(3);
    line.deaf = false;
  });

  await test.step("a page catches up after an outage", async () => {
    await second.page.route("**/api/**", (route) => route.fulfill({ status: 503 }));
    await line.socket!.close();
    await expect(second.page.getByText("Reconnecting").first()).toBeVisible();
    await first.button("Undo").click();
    await expectClasses(4, [first]);
    await second.page.unrouteAll();
    await expectClasses(4);
    await expect(second.page.getByText("Reconnecting")).toHaveCount(0);
  });

  const edits = /^(Undo|Redo|Delete|Split|Make A a class|Apply|Save a finding)/;
  await test.step("a viewer explores and asks, but has no way to edit", async () => {
    await viewer.setClr(30);
    await viewer.lasso("A", "group = D");
    await expect(viewer.factors.first()).toBeVisible();
    await viewer.button("Name the clusters").click();
    await expect(viewer.clusters.first()).toBeVisible();
    await viewer.button("Select All rows").click();
    await expect(viewer.suggestions.getByRole("button", { name: /^group/ })).toBeDisabled();
    await viewer.button("Outline").click();
    await expect(viewer.page.getByText("View only")).toBeVisible();
    await expect(viewer.button(edits)).toHaveCount(0);
    await expect(viewer.page.getByRole("textbox")).toHaveCount(0);
    await expectAccessible(viewer.page);
  });

  await test.step("a change of role takes effect at once", async () => {
    const member = `/projects/${projectId}/members/${people[1].id}`;
    await people[0].call("PATCH", member, { role: "viewer" });
    await expect(second.button(edits)).toHaveCount(0);
    await people[0].call("DELETE", member);
    await expect(second.page.getByRole("alert")).toContainText("cannot be opened");
  });
});

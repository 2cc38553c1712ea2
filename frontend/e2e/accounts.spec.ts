import type { Page } from "@playwright/test";
import { expectAccessible } from "./accessibility";
import { expect, PASSWORD, test } from "./lab";

test.use({ expectedStatuses: [401, 403, 404, 409] });

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function signIn(page: Page, name: string, password = PASSWORD) {
  await page.getByLabel("Name", { exact: true }).last().fill(name);
  await page.getByLabel("Password", { exact: true }).last().fill(password);
  await page.keyboard.press("Enter");
}

async function choose(page: Page, item: string) {
  await page.getByRole("button", { name: "Signed in as" }).click();
  await page.getByRole("navigation", { name: "Account" }).getByText(item).click();
}

test("an admin invites someone, and later disables them", async ({ person, visitor }) => {
  const { page, name } = await person("admin", { admin: true });
  await page.goto("/");
  await choose(page, "Users");
  await page.getByLabel("The name or e-mail address").fill("Analyst");
  await button(page, "Create link").click();
  const link = await page.getByRole("textbox", { name: "Link for analyst" }).inputValue();
  await button(page, "Done").click();
  const row = page.getByRole("row", { name: "analyst" });
  await expect(row).toContainText("Invited");
  await expectAccessible(page);

  const guest = await visitor();
  await guest.goto(link);
  await guest.getByLabel("New password").fill(PASSWORD);
  await expectAccessible(guest);
  await button(guest, "Save and sign in").click();
  await expect(button(guest, "Signed in as analyst")).toBeVisible();
  await guest.goto(link);
  await expect(guest.getByRole("alert")).toContainText("expired or been used");

  await row.getByLabel("Quota").fill("2.5");
  await row.getByLabel("Quota").press("Enter");
  await row.getByLabel("Admin").click();
  await expect(row.getByLabel("Admin")).toBeChecked();
  await page.reload();
  await expect(row.getByLabel("Quota")).toHaveValue("2.5");
  await expect(page.getByRole("row", { name }).getByRole("button")).toHaveCount(0);
  await row.getByRole("button", { name: "Disable…" }).click();
  await button(page, "Disable").click();
  await expect(row).toContainText("Disabled");
  await guest.goto("/");
  await signIn(guest, "analyst");
  await expect(guest.getByRole("alert")).toContainText("This account is disabled");
});

test("signing in leads to the wanted page, and an ended session loses nothing", async ({
  person,
  visitor,
  request,
}) => {
  const { page: laptop, name } = await person("editor");
  await laptop.goto("/account");
  await laptop.getByLabel("What it is for").fill("Notebook");

  const page = await visitor();
  await page.goto("/account?from=link");
  await signIn(page, name, "a wrong password");
  await expect(page.getByRole("alert")).toHaveText("The name or the password is wrong.");
  await expectAccessible(page);
  await signIn(page, name);
  await page.getByLabel("Current password").fill(PASSWORD);
  await expect(page).toHaveURL("/account?from=link");
  await page.getByLabel("New password").fill("a brand new password");
  await button(page, "Change password").click();
  await expect(page.getByRole("status")).toContainText("Your password is changed");
  await choose(page, "Sign out");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();

  await button(laptop, "Create token").click();
  await expect(laptop.getByRole("dialog", { name: "Your session has ended" })).toBeVisible();
  await signIn(laptop, name, "a brand new password");
  const token = await laptop.getByRole("textbox", { name: "Your new token" }).inputValue();
  const asProgram = () =>
    request.get("/api/v1/me", { headers: { Authorization: `Bearer ${token}` } });
  expect((await (await asProgram()).json()).name).toBe(name);
  await button(laptop, "Done").click();
  await expectAccessible(laptop);
  await button(laptop, "Delete Notebook").click();
  await button(laptop, "Delete").click();
  await expect(laptop.getByRole("table")).toBeHidden();
  expect((await asProgram()).status()).toBe(401);
});

test("an owner shares a project, which a viewer can only read", async ({ team, person }) => {
  const [{ page, name: owner }] = (await team()).people;
  const { page: theirs, name: viewer } = await person("viewer");
  await button(page, "Members").click();
  await page.getByLabel("Name of a user").fill(viewer);
  await page.getByLabel("Their role").selectOption("viewer");
  await button(page, "Add").click();
  await expect(page.getByLabel(`Role of ${viewer}`)).toHaveValue("viewer");
  await page.getByLabel(`Role of ${owner}`).selectOption("editor");
  await expect(page.getByRole("alert")).toContainText("A project needs an owner");
  await expect(page.getByLabel(`Role of ${owner}`)).toHaveValue("owner");
  await expectAccessible(page);

  await theirs.goto("/");
  await theirs.getByLabel("Project", { exact: true }).selectOption("Shared");
  await expect(theirs.getByText("You are a viewer")).toBeVisible();
  await expect(theirs.getByText("None yet")).toHaveCount(2);
  await expect(theirs.getByText("Upload a")).toHaveCount(0);

  await page.getByLabel(`Role of ${viewer}`).selectOption("owner");
  await expect(page.getByRole("alert")).toBeHidden();
  await button(page, "Leave project…").click();
  await button(page, "Leave").click();
  await expect(page.getByLabel("Project", { exact: true })).toHaveText(`${owner}’s project`);
  await expect(theirs.getByText("Upload a table")).toBeVisible();
});

test("a member's home page follows new work, and their removal", async ({ team }) => {
  const { projectId, people } = await team("editor");
  const [owner, { page, id, name }] = people;
  await expect(page.getByText("Upload a table")).toBeVisible();
  await owner.call("POST", `/projects/${projectId}/examples/gapminder`);
  await expect(page.getByRole("link", { name: "Life expectancy" })).toBeVisible();
  await owner.call("DELETE", `/projects/${projectId}/members/${id}`);
  await expect(page.getByLabel("Project", { exact: true })).toHaveText(`${name}’s project`);
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a viewer exports a project, and imports it as their own", async ({ team }) => {
  const [, { page }] = (await team("viewer")).people;
  const downloading = page.waitForEvent("download");
  await button(page, "Export project").click();
  const archive = await downloading;
  expect(archive.suggestedFilename()).toBe("Shared.tacit");
  await button(page, "New project").click();
  await page.getByLabel("Name", { exact: true }).fill("A copy & more");
  await page.getByLabel("Or import a project").setInputFiles(await archive.path());
  await button(page, "Project settings").click();
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("A copy & more");
  await button(page, "Delete project…").click();
  await button(page, "Delete").click();
  await expect(page.getByLabel("Project", { exact: true })).not.toContainText("A copy");
});

import { expect, test } from "./fixtures";

test.use({ expectedStatuses: [401] });

test("embedded mode shows no accounts, and asks a stranger for the link", async ({ page }) => {
  await expect(page.getByRole("button", { name: "Project settings" })).toBeVisible();
  await expect(page.getByRole("button", { name: /^(Members|Signed in as)/ })).toHaveCount(0);
  await page.context().clearCookies();
  await page.reload();
  await expect(page.getByText("Open the link that tacit up printed")).toBeVisible();
  await expect(page.getByLabel("Password")).toHaveCount(0);
});

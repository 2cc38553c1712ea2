/** Acts for tests that do without the mouse, and without Playwright's own way to give the focus. */
import { expect, type Locator } from "@playwright/test";

const MOST_PRESSES = 100;

/** Reach a control with Tab, or with Shift+Tab if it comes before the focus. */
export async function tabTo(control: Locator): Promise<void> {
  await expect(control).toBeEnabled();
  const nextKey = () =>
    control.evaluate((self) => {
      const place = self.compareDocumentPosition(document.activeElement!);
      return place && (place & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab");
    });
  for (let presses = 0, key; (key = await nextKey()); presses++) {
    expect(presses, "Tab reaches it").toBeLessThan(MOST_PRESSES);
    await control.page().keyboard.press(key);
  }
}

/** Reach a control, and press keys on it: by default, Enter. */
export async function press(control: Locator, ...keys: string[]): Promise<void> {
  await tabTo(control);
  for (const key of keys.length ? keys : ["Enter"]) await control.page().keyboard.press(key);
}

import { describe, expect, test } from "vitest";
import { serve } from "./harness.ts";

describe.each([
  ["start", "/", "Edit Buy oat milk"],
  ["start:orders", "/", "Network"],
  ["start:admin", "/#/orders/2", "Refund"],
])("on a phone, the dialog of npm run %s", (script, path, opener) => {
  const app = serve(script, { fromSource: true });

  test("fits above the open assistant", async () => {
    const page = await app.open(path, { viewport: { width: 390, height: 700 } });
    await page.getByRole("button", { name: "Assistant" }).click();
    const chat = page.getByRole("complementary", { name: "Assistant", exact: true });
    await chat.getByRole("log").waitFor();
    const panel = await chat.boundingBox();
    // Exact, or a suggestion in the chat would match while the page's own button is still loading.
    await page.getByRole("button", { name: opener, exact: true }).first().click();
    const dialog = await page.getByRole("dialog").boundingBox();
    expect(dialog.y).toBeGreaterThanOrEqual(0);
    expect(dialog.y + dialog.height).toBeLessThanOrEqual(panel.y);
  });
});

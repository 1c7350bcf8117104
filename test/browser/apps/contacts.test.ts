import { expect, test } from "vitest";
import { devtoolsOf } from "./devtools.ts";
import { serve } from "./harness.ts";

const app = serve("start:contacts", { fromSource: true });

test("one call edits a contact, and the server's error comes back by field", async () => {
  const page = await app.open();
  const devtools = devtoolsOf(page);

  await devtools.call("edit_contact", { record: "c1", email: "park@example.com" });
  await devtools.panel.getByText("FORM_INVALID").waitFor();
  expect((await devtools.receipt("edit_contact")).error.fields).toEqual({
    email: "Park Tools already has this address",
  });

  await devtools.call("edit_contact", {
    record: "c1",
    name: "Ada Lind",
    email: "lind@example.com",
  });
  await devtools.panel.getByText("succeeded").waitFor();
  expect(await devtools.receipt("edit_contact")).toMatchObject({
    ok: true,
    notices: ["Saved Ada Lind"],
    changed: { records: { updated: [{ id: "c1", fields: ["name", "email"] }] } },
  });
});

test("in a Chinese browser, the devtools fill in a field that appears on the way", async () => {
  const page = await app.open("/", { locale: "zh-CN" });
  const devtools = devtoolsOf(page, "zh");
  const card = await devtools.action("edit_contact");
  await card.getByRole("button", { name: "edit_contact" }).click();
  await card.getByLabel("其他字段的名称").fill("taxId");
  await page.keyboard.press("Enter");

  await devtools.call("edit_contact", { record: "c1", kind: "company", taxId: "SE556" });
  await page.getByText("已保存 Ada Berg").first().waitFor();
  expect(await page.getByLabel("税号").first().inputValue()).toBe("SE556");
});

import axe from "axe-core";
import { expect, test } from "vitest";
import { devtoolsOf } from "./devtools.ts";
import { refunded, serveOrders } from "./orders.ts";

const { open, server } = serveOrders();

const click = (within, name) => within.getByRole("button", { name, exact: true }).click();

test("a person searches, refunds, finds the refund in the ledger and goes back", async () => {
  const { page, row, statusOf } = await open();
  const dialog = page.getByRole("dialog");

  await page.getByRole("searchbox").fill("ord-12345");
  await click(page, "Refund ORD-12345");
  await dialog.getByLabel("Reason").selectOption("damaged");
  await click(dialog, "Refund");
  await page.getByRole("status").getByText("Refunded").waitFor();

  await page.getByRole("link", { name: "Refunds" }).click();
  expect(await row("REF-1401").innerText()).toMatch(/ORD-12345[^]*Arrived damaged/);
  await page.goBack();
  expect(await statusOf("ORD-12345")).toBe("refunded");
  expect(await page.getByRole("searchbox").inputValue()).toBe("ord-12345");
});

test("a person scrolls, turns the page and refunds all of it", async () => {
  const { page, row } = await open();
  await page.getByRole("region", { name: "Orders" }).press("End");
  await row("ORD-19801").waitFor();
  expect(await page.getByRole("row").count()).toBeLessThan(30);

  await page.getByLabel("Select ORD-19801").check();
  await click(page, "Next");
  await row("ORD-19800").waitFor();
  expect(await page.getByRole("button", { name: /^Refund 1 order/ }).count()).toBe(0);

  await page.getByLabel("Select every order on this page").check();
  await page.getByRole("button", { name: /^Refund 192 orders/ }).click();
  await click(page.getByRole("dialog"), "Refund");
  await page.getByRole("status").getByText("192 orders").waitFor();
  expect((await server.api("GET", "refunds")).total).toBe(592);
});

test("failures that are switched on in the page reach the person", async () => {
  const { page, statusOf } = await open({ allowedErrors: /status of (402|503)/ });
  const dialog = page.getByRole("dialog");
  async function switchOn(label, value) {
    await page.getByRole("button", { name: "Network" }).click();
    await dialog.getByLabel(label, { exact: true }).selectOption(value);
    await click(dialog, "Apply");
  }

  await switchOn("Refunds", "reject");
  await click(page, "Refund ORD-19998");
  await click(dialog, "Refund");
  await page.getByRole("status").getByText("The payment provider declined").waitFor();
  await expect.poll(() => statusOf("ORD-19998")).toBe("paid");

  await switchOn("Lists", "fail");
  await page.getByRole("alert").getByText("The database is not answering").waitFor();
  await server.set();
  await click(page, "Try again");
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("the prompt is answered above the app's own dialog, which stays open", async () => {
  const { page, callApproved } = await open();
  await click(page, "Refund ORD-20000");

  expect(await callApproved("refund_order", { record: "ORD-19998" })).toEqual(
    refunded("ORD-19998"),
  );
  await click(page.getByRole("dialog"), "Cancel");
  await expect
    .poll(() => page.locator(":focus").getAttribute("aria-label"))
    .toBe("Refund ORD-20000");
});

test("at 1280 px, the open assistant leaves every column in sight", async () => {
  const { page, row } = await open({ viewport: { width: 1280, height: 800 } });
  await click(page, "Assistant");
  await page.getByRole("log").waitFor();
  const table = page.getByRole("region", { name: "Orders" });
  const overflowOf = (cells) =>
    cells.evaluateAll((all) => all.map((it) => it.scrollWidth - it.clientWidth));
  expect(await overflowOf(table)).toEqual([0]);
  expect(await overflowOf(row("ORD-20000").locator(".id, .date, .status"))).toEqual([0, 0, 0]);
  const status = await row("ORD-20000").locator(".status").boundingBox();
  const refund = await row("ORD-20000").locator(".action").boundingBox();
  expect(status.x + status.width).toBeLessThanOrEqual(refund.x);
});

test("the devtools start closed, and refund through the prompt", async () => {
  const { page, approve } = await open();
  const devtools = devtoolsOf(page);
  expect(await page.getByRole("tab").count()).toBe(0);

  await page.getByRole("button", { name: "Surehand devtools" }).click();
  await devtools.call("refund_order", { record: "ORD-19850" });
  await approve();
  await devtools.panel.getByText("succeeded").waitFor();
  expect(await devtools.receipt("refund_order")).toEqual(refunded("ORD-19850"));
});

test.each(["light", "dark"])("axe finds no violation (%s)", async (colorScheme) => {
  const { page, row } = await open({ colorScheme });
  await page.addScriptTag({ content: axe.source });
  const violations = async () =>
    (await page.evaluate("axe.run()")).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);

  await page.getByLabel("Select ORD-19998").check();
  expect(await violations()).toEqual([]);
  await click(page, "Refund ORD-19998");
  expect(await violations()).toEqual([]);
  await click(page.getByRole("dialog"), "Refund");
  await page.getByRole("status").getByText("Refunded").waitFor();
  await page.getByRole("link", { name: "Refunds" }).click();
  await row("REF-1401").waitFor();
  expect(await violations()).toEqual([]);
});

test("a Chinese browser gets the page, the chat and the prompt in Chinese", async () => {
  const { page, prompt } = await open({ locale: "zh-CN" });
  await page.getByRole("button", { name: "Surehand 开发工具" }).waitFor();
  await page.getByRole("button", { name: "助手" }).click();
  await page.getByRole("button", { name: "为 ORD-19998 退款" }).click();
  await prompt.getByLabel("原因").selectOption({ label: "到货破损" });
  await prompt.getByRole("button", { name: "批准" }).click();
  await page.getByRole("log").getByText("ORD-19998 已退款。").waitFor();
  await expect.poll(() => page.getByRole("cell", { name: "已退款" }).count()).toBe(1);
});

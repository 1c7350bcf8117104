import { assistantLabels } from "surehand/assistant";
import { expect, test } from "vitest";
import { serveOrders, UNCHANGED } from "./orders.ts";

const { open, server } = serveOrders();

const ORDER = "ORD-19998";
const PAID_ONCE = ["REF-1401"];

/** The app with its chat open. The assistant's model is scripted. */
async function openChat(faults, allowedErrors = /$^/) {
  const app = await open({ allowedErrors });
  const { page } = app;
  await page.clock.install();
  await server.set(faults);
  await page.getByRole("button", { name: "Assistant", exact: true }).click();
  const chat = page.getByRole("complementary", { name: "Assistant" });
  let requests = 0;
  page.on("request", (it) => void (requests += Number(it.url().endsWith("/api/refunds"))));

  async function say(text) {
    await chat.getByLabel("Message", { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  }
  return {
    ...app,
    say,
    requests: () => requests,
    hears: (text) => chat.getByText(text).waitFor(),
    badge: () =>
      chat.getByRole("group", { name: "Refund an order in full" }).first().locator(".sh-badge"),
    shows: (status) => expect.poll(() => app.statusOf(ORDER)).toBe(status),
    async refund() {
      await say(`Refund ${ORDER}`);
      await app.approve();
    },
  };
}

/** Sends a refund that the server holds, and lets its call time out. */
async function stall(allowedErrors?) {
  const app = await openChat({ refunds: "stall" }, allowedErrors);
  await app.refund();
  await expect.poll(server.stalled).toBe(1);
  await app.shows("refunded");
  await app.page.clock.fastForward(8_000);
  await app.hears("The server has not answered");
  await app.shows("paid");
  expect(await server.paid(ORDER)).toEqual([]);
  return app;
}

const lateResults = async ({ call }) => (await call("read_page")).data.late;

test("a rejected refund is rolled back, and can then be made", async () => {
  const app = await openChat({ refunds: "reject" }, /status of 402/);
  await app.refund();
  await app.hears(`${ORDER} is not refunded`);
  expect(await app.badge().innerText()).toBe("Rejected");
  await app.shows("paid");
  expect(await server.paid(ORDER)).toEqual([]);

  expect(await app.callApproved("refund_order", { record: ORDER })).toMatchObject({
    error: { code: "OUTCOME_FAILED", message: expect.stringContaining("provider declined") },
    changed: UNCHANGED,
  });

  await server.set();
  await app.refund();
  await app.hears(`${ORDER} is refunded.`);
  await app.shows("refunded");
  expect(await server.paid(ORDER)).toEqual(PAID_ONCE);
});

test("a stalled refund is not sent twice, and its late acceptance reaches the page", async () => {
  const app = await stall();
  await app.say(`Refund ${ORDER}`);
  await app.hears("I sent nothing.");

  await server.set();
  await app.shows("refunded");
  await expect.poll(() => lateResults(app)).toMatchObject([{ ok: true }]);
  await app.hears(assistantLabels.en.lateSuccess);
  await app.say(`What happened to ${ORDER}?`);
  await app.hears(`${ORDER} is refunded.`);
  expect([app.requests(), await server.paid(ORDER)]).toEqual([1, PAID_ONCE]);
});

test("a late rejection leaves the order paid", async () => {
  const app = await stall(/status of 402/);
  await server.set({ refunds: "reject" });
  await expect.poll(() => lateResults(app)).toMatchObject([{ ok: false }]);
  await app.hears(new RegExp(`^${assistantLabels.en.refusedBecause}.*provider declined`));
  await app.row(ORDER).getByRole("img", { name: "Unconfirmed" }).waitFor({ state: "detached" });
  await app.shows("paid");
  expect(await server.paid(ORDER)).toEqual([]);
});

test("a late acceptance counts after the person has gone to the ledger", async () => {
  const app = await stall();
  await app.page.getByRole("link", { name: "Refunds" }).click();
  await app.row("REF-1400").waitFor();
  await server.set();
  await app.row("REF-1401").waitFor();
  await expect.poll(() => lateResults(app)).toMatchObject([{ ok: true }]);
  await app.page.goBack();
  await app.shows("refunded");
});

test("a retry by hand during a stall pays once", async () => {
  const app = await stall();
  await app.row(ORDER).getByRole("button").click();
  await app.page.getByRole("dialog").getByRole("button", { name: "Refund", exact: true }).click();
  await expect.poll(server.stalled).toBe(2);
  await server.set();
  await app.row(ORDER).getByRole("img", { name: "Unconfirmed" }).waitFor({ state: "detached" });
  await app.shows("refunded");
  expect(await server.paid(ORDER)).toEqual(PAID_ONCE);
});

test("a page that was reloaded during a stall follows the ledger", async () => {
  const app = await stall();
  await app.page.reload();
  await app.row(ORDER).getByRole("img", { name: "Unconfirmed" }).waitFor();
  await server.set();
  await app.shows("refunded");
  expect(await server.paid(ORDER)).toEqual(PAID_ONCE);
});

test("a refund whose reply is lost is found by asking the server", async () => {
  const app = await openChat({ refunds: "lose-reply" }, /ERR_FAILED/);
  // Held back, so that the answer cannot overtake the call's own deadline.
  await app.page.route("**/api/refunds/status", (route) => route.abort());
  await app.refund();
  await expect.poll(() => server.paid(ORDER)).toEqual(PAID_ONCE);
  await app.page.clock.fastForward(8_000);
  await app.hears("The server has not answered");
  await app.page.unrouteAll();
  await expect.poll(() => lateResults(app)).toMatchObject([{ ok: true }]);
  await app.shows("refunded");
  expect([app.requests(), await server.paid(ORDER)]).toEqual([1, PAID_ONCE]);
});

test.each([
  ["before", `${ORDER} is not refunded`, "paid", []],
  ["after", `${ORDER} is refunded.`, "refunded", PAID_ONCE],
])("a connection breaks %s the server has paid", async (when, reply, status, ledger) => {
  const app = await openChat({}, /ERR_FAILED/);
  await app.page.route("**/api/refunds", async (route) => {
    if (when === "after") await route.fetch();
    await route.abort();
  });
  await app.refund();
  await app.hears(reply);
  await app.shows(status);
  expect(await server.paid(ORDER)).toEqual(ledger);
});

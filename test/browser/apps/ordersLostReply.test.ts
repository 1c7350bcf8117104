import { expect, test } from "vitest";
import { serveOrders } from "./orders.ts";

const { open, server } = serveOrders();

const ORDER = "ORD-19998";

async function openWith(faults, allowedErrors = /$^/) {
  const app = await open({ allowedErrors });
  const { page } = app;
  await page.clock.install();
  await server.set(faults);
  const marks = page.getByRole("img", { name: "Unconfirmed" });
  return {
    ...app,
    async refundByHand(order = ORDER) {
      await app.row(order).getByRole("button").click();
      await page.getByRole("dialog").getByRole("button", { name: "Refund", exact: true }).click();
    },
    marked: () => marks.first().waitFor(),
    passDeadline: () => page.clock.fastForward(8_000),
    async expectSettledAs(status) {
      await expect.poll(() => marks.count(), { timeout: 10_000 }).toBe(0);
      await expect.poll(() => app.statusOf(ORDER)).toBe(status);
    },
  };
}

const untilPaid = (order = ORDER) => expect.poll(() => server.paid(order)).toHaveLength(1);

test("a refund that is paid is not pending, although its reply is still on its way", async () => {
  const app = await openWith({ refunds: "lose-reply" });
  await app.refundByHand();
  await untilPaid();
  expect((await server.api("GET", "orders")).pending).toEqual([]);
  await app.passDeadline();
  await app.expectSettledAs("refunded");
});

test("an agent's refund whose reply is lost is confirmed", async () => {
  const app = await openWith({ refunds: "lose-reply" });
  const receipt = app.callApproved("refund_order", { record: ORDER });
  await untilPaid();
  await app.passDeadline();
  await receipt;
  await app.expectSettledAs("refunded");
  expect(await server.paid(ORDER)).toHaveLength(1);
});

test("six lost replies, which take all of the browser's connections, are confirmed", async () => {
  const app = await openWith({ refunds: "lose-reply" });
  const { items } = await server.api("GET", "orders");
  const orders = items.filter(({ status }) => status !== "refunded").slice(0, 6);
  // Otherwise the first would time out while the others are being clicked.
  await app.page.clock.pauseAt(Date.now() + 60_000);
  for (const { id } of orders) {
    await app.refundByHand(id);
    await untilPaid(id);
  }
  await app.page.clock.resume();
  await app.passDeadline();
  await app.expectSettledAs("refunded");
});

test.each([
  ["the request", () => {}, "has not paid"],
  ["a refusal", (route) => route.fetch(), "provider declined"],
])("when %s is lost and the connection stays open, the refund fails", async (_, lose, reason) => {
  const app = await openWith({ refunds: "reject" });
  await app.page.route("**/api/refunds", lose);
  await app.refundByHand();
  await app.marked();
  await app.passDeadline();
  await app.expectSettledAs("paid");
  await app.page.getByText(reason).first().waitFor();
});

test("a refund is confirmed while the list cannot be loaded", async () => {
  const app = await openWith({ refunds: "stall" }, /status of 503/);
  await app.refundByHand();
  await expect.poll(server.stalled).toBe(1);
  const listed = app.page.waitForResponse("**/api/orders?*");
  await app.passDeadline();
  await listed;
  await server.set({ refunds: "lose-reply", lists: "fail" });
  await app.expectSettledAs("refunded");
});

test("a hidden tab learns how a refund from before a reload ended", async () => {
  const app = await openWith({ refunds: "stall" });
  await app.refundByHand();
  await expect.poll(server.stalled).toBe(1);
  await app.page.reload();
  await app.marked();
  await app.page.evaluate(() =>
    Object.defineProperty(document, "visibilityState", { value: "hidden" }),
  );
  await server.set({ refunds: "lose-reply" });
  await app.expectSettledAs("refunded");
});

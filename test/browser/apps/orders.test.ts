import { expect, test } from "vitest";
import {
  FIRST_PAGE,
  NO_RECORDS,
  REFUND,
  refunded,
  serveOrders,
  statusChanged,
  UNCHANGED,
} from "./orders.ts";

const { open, server } = serveOrders();

test("an order whose row is not rendered is refunded", async () => {
  const { callApproved, row } = await open();
  expect(await row("ORD-19850").count()).toBe(0);

  expect(await callApproved("refund_order", { record: "ORD-19850" })).toEqual(
    refunded("ORD-19850"),
  );
  expect(await row("ORD-19850").count()).toBe(0);
  expect(await server.paid("ORD-19850")).toEqual(["REF-1401"]);
});

test("an order that is not loaded is refunded once it has been searched for", async () => {
  const { page, call, callApproved, statusOf } = await open();
  const record = "ORD-12345";

  expect((await call("refund_order", { record })).error).toEqual({
    code: "ACTION_NOT_FOUND",
    message: expect.stringContaining("another search or page may hold it"),
  });
  expect((await call("search_orders", { search: record })).data).toEqual({
    total: 1,
    first: [record],
  });
  expect(await callApproved("refund_order", { record })).toEqual(refunded(record));

  expect(await page.getByRole("searchbox").inputValue()).toBe(record);
  expect(await statusOf(record)).toBe("refunded");
  expect(await server.paid(record)).toEqual(["REF-1401"]);
});

test("a refund under the Paid filter is an update, not a deletion", async () => {
  const { call, callApproved } = await open();
  await call("search_orders", { status: "paid" });

  expect(await callApproved("refund_order", { record: "ORD-19998" })).toEqual(
    refunded("ORD-19998"),
  );
});

test("a bulk refund that grows under the open prompt needs a new approval", async () => {
  const { page, call, callApproved, prompt, approve } = await open();
  await call("select_orders", { ids: ["ORD-20000", "ORD-19999"] });

  const receipt = call("refund_selected");
  await prompt.getByText("Refund 2 orders, $249.50").waitFor();
  await page.getByLabel("Select ORD-19998").check();
  await approve();

  expect(await receipt).toEqual({
    ok: false,
    action: { id: "refund_selected", description: "Refund every selected order in full." },
    error: {
      code: "APPROVAL_STALE",
      message:
        'The person approved "Refund 2 orders, $249.50: ORD-20000, ORD-19999", but that has become "Refund 3 orders, $405.50: ORD-20000, ORD-19999, ORD-19998". Nothing ran. Call again to ask for a new approval.',
    },
    ran: false,
  });
  expect((await server.api("GET", "refunds")).total).toBe(400);

  const ids = ["ORD-20000", "ORD-19999", "ORD-19998"];
  expect(await callApproved("refund_selected")).toEqual({
    ok: true,
    action: (await receipt).action,
    expect: "The orders are refunded",
    data: { orders: ids },
    outcome: "confirmed",
    changed: { ...statusChanged(...ids), state: [{ key: "selection", from: ids, to: [] }] },
  });
  expect((await server.api("GET", "refunds")).total).toBe(403);
});

test("a page change is a change of view, with no order added or removed", async () => {
  const { page, call } = await open();

  expect(await call("search_orders", { page: 2 })).toEqual({
    ok: true,
    action: { id: "search_orders", description: expect.stringContaining("Search all orders") },
    expect: "The results are on screen",
    data: {
      total: 10_000,
      first: ["ORD-19800", "ORD-19799", "ORD-19798", "ORD-19797", "ORD-19796"],
    },
    changed: {
      observed: true,
      records: {
        ...NO_RECORDS,
        viewChanged: [{ type: "order", from: FIRST_PAGE, to: { ...FIRST_PAGE, page: 2 } }],
      },
    },
  });
  expect(await page.getByLabel("Pages").innerText()).toContain("Page 2 of 50");
});

test("a search that the server fails leaves the page as it was", async () => {
  const { call } = await open({ allowedErrors: /status of 503/ });
  await server.set({ lists: "fail" });

  const { error, changed } = await call("search_orders", { page: 2 });
  expect(error.message).toContain("The database is not answering");
  expect(changed).toEqual(UNCHANGED);
});

test("a route change swaps the records and the tools, and deletes nothing", async () => {
  const { call, tools } = await open();

  expect(await call("go_to", { route: "/refunds" })).toEqual({
    ok: true,
    action: { id: "go_to", description: expect.stringContaining("Open the orders") },
    expect: "The page is open",
    changed: {
      observed: true,
      records: {
        ...NO_RECORDS,
        viewChanged: [
          { type: "order", from: FIRST_PAGE, to: null },
          { type: "refund", from: null, to: { search: "", page: 1 } },
        ],
      },
      state: [
        { key: "route", from: "/orders", to: "/refunds" },
        { key: "selection", from: [], to: null },
      ],
      actions: {
        added: ["search_refunds"],
        removed: ["refund_order", "select_orders", "refund_selected", "search_orders"],
      },
    },
  });
  await expect.poll(tools).toEqual(["go_to", "read_page", "search_refunds"]);
  expect((await call("search_refunds", { search: "ORD-19993" })).data).toEqual({
    total: 1,
    first: ["REF-1400"],
  });
});

test("a viewer can search, and is denied a refund before any prompt", async () => {
  const { page, call } = await open();
  await page.getByLabel("Role").selectOption("viewer");
  await page.getByText("You have read-only access.").waitFor();

  expect(await page.getByRole("button", { name: /^Refund ORD/ }).count()).toBe(0);
  expect(await call("refund_order", { record: "ORD-19998" })).toEqual({
    ok: false,
    action: { ...REFUND, record: "ORD-19998" },
    error: {
      code: "PERMISSION_DENIED",
      message: expect.stringContaining("A viewer can only read"),
    },
    ran: false,
  });
  expect((await call("search_orders", { search: "kettle" })).ok).toBe(true);
  expect(await server.paid("ORD-19998")).toEqual([]);
});

test("the server denies a viewer whom the page still takes for support", async () => {
  const { page, callApproved } = await open({ allowedErrors: /status of 403/ });
  // As from another tab: the cookie changes, and this page is not told.
  await page.evaluate(() => fetch("/api/role", { method: "PUT", body: '"viewer"' }));

  expect(await callApproved("refund_order", { record: "ORD-19998" })).toMatchObject({
    error: { code: "OUTCOME_FAILED", message: expect.stringContaining("A viewer may not refund") },
    changed: UNCHANGED,
  });
  expect(await server.paid("ORD-19998")).toEqual([]);
});

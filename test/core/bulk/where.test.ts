import { expect, test } from "vitest";
import * as z from "zod";
import { never, settle } from "../../support/executor.ts";
import { shop } from "../../support/shop.ts";
import { makeOrders, serverOf } from "../resources/server.ts";

const isPaid = [{ field: "status", op: "eq", value: "paid" }];
const isUnpaid = [{ field: "paid", op: "eq", value: false }];

/** A quarter of the orders on the server are paid. */
function warehouse(length, { serve, ...options } = {}) {
  const orders = makeOrders(length);
  const app = serverOf(orders, serve, options);
  app.get.mockImplementation(async (ids) => ids.map((id) => orders[id - 1]));
  const run = app.declare("ship", {
    kind: "write",
    forRecords: "order",
    many: true,
    run: ({ record }) => void (orders[record - 1].status = "shipped"),
    expect: {
      desc: "Shipped",
      check: ({ args, record }) => record(args.record).status === "shipped",
    },
  });
  const requests = [];
  app.executor.onConfirm((request) => (requests.push(request), request.approve()));
  return { ...app, orders, run, requests, ship: (args) => app.executor.call("ship", args) };
}

test("624 rows take one read and one write, and the receipt does not list them", async () => {
  const { read, ship, run, get, requests } = warehouse(2_496);
  const { matched } = await read({ where: isPaid, limit: 0 });
  const receipt = await ship({ where: isPaid, count: matched });
  expect(receipt).toMatchObject({ ok: true, rows: { ok: 624, failed: [] } });
  expect([requests[0].records.length, run.mock.calls[1][0]]).toEqual([624, { record: "5" }]);
  expect(JSON.stringify(receipt).length).toBeLessThan(600);
  expect(get.mock.calls.length).toBeLessThan(12);
});

test("5,000 rows may match, and no more", async () => {
  const { ship, orders, get } = warehouse(20_001);
  expect((await ship({ where: isPaid, count: 5_001 })).error.code).toBe("LIMIT_EXCEEDED");
  orders[0].status = "open";
  expect((await ship({ where: isPaid, count: 5_000 })).rows.ok).toBe(5_000);
  expect(get.mock.calls.flatMap(([ids]) => ids)).toHaveLength(4 * 5_000);
});

test.each([
  [{ where: isPaid, count: 4 }, "count: 5 rows match, not 4"],
  [{ where: isPaid }, "count: expected the number of matches"],
  [{ where: [], count: 20 }, "To match every row"],
  [{ where: [{ field: "cost", op: "eq", value: 1 }], count: 20 }, 'there is no field "cost"'],
  [{ where: [{ field: "status", op: "is", value: 1 }], count: 5 }, "where.0.op: expected one of"],
  [{ where: [{ field: "status", op: "eq", value: "lost" }], count: 0 }, "0 rows match"],
])("%j runs nothing, and nobody is asked", async (args, message) => {
  const { ship, run, requests } = warehouse(20);
  expect([await ship(args), run.mock.calls, requests]).toMatchObject([
    { ran: false, error: { code: "INVALID_PARAMS", message: expect.stringContaining(message) } },
    [],
    [],
  ]);
});

test("a server that ignores the filter does not widen it", async () => {
  const { ship } = warehouse(20, { serve: (request, find) => find({ ...request, where: [] }) });
  expect((await ship({ where: isPaid, count: 5 })).rows.ok).toBe(5);
});

test.each([
  ["leaves matches out", (request, find) => ({ ...find(request), total: 6 }), "INVALID_PARAMS"],
  ["fails", () => Promise.reject(new Error("Down")), "ACTION_UNAVAILABLE"],
  ["hangs", never, "ACTION_UNAVAILABLE"],
])("nothing runs if find %s", async (_, serve, code) => {
  const { ship, advance } = warehouse(20, { serve });
  const receipt = ship({ where: isPaid, count: 5 });
  await advance(30_000);
  expect(await receipt).toMatchObject({ ran: false, error: { code } });
});

test.each(["read_page", "ship"])("a caller who is denied %s cannot count rows", async (id) => {
  const policy = ({ action }) => (action.id === id ? { deny: "No" } : "allow");
  const { ship, find } = warehouse(20, { policy });
  const right = await ship({ where: isPaid, count: 5 });
  expect([right.error.code, right.rows]).toEqual(["PERMISSION_DENIED", undefined]);
  expect(await ship({ where: isPaid, count: 4 })).toEqual(right);
  expect(find.mock.calls.length > 0).toBe(id === "ship");
});

test("a caller who needs approval to read gets one refusal for every ending before the prompt", async () => {
  const policy = ({ action }) => (action.record === "b" ? { deny: "Not yours" } : "confirm");
  const { pay, executor } = shop({ policy });
  pay({ many: true, available: ({ record }) => record !== "c" || "Locked" });
  const call = (value, count) =>
    executor.call("pay", { where: [{ field: "id", op: "eq", value }], count });
  const refusal = await call("none", 1);
  expect([refusal.error.code, refusal.rows]).toEqual(["INVALID_PARAMS", undefined]);
  // A wrong count, a denied row, an unavailable row, and nobody to ask.
  for (const args of [
    ["a", 2],
    ["b", 1],
    ["c", 1],
    ["a", 1],
  ])
    expect(await call(...args)).toEqual(refusal);

  const answers = ["decline", "approve"];
  executor.onConfirm((request) => request[answers.shift()]());
  expect((await call("a", 1)).error.code).toBe("CONFIRMATION_DECLINED");
  expect((await call("a", 1)).ok).toBe(true);
});

test("a row that stops matching before the prompt is neither shown nor run", async () => {
  const { ship, get, orders, requests } = warehouse(8);
  get.mockImplementationOnce(async () => [Object.assign(orders[0], { status: "open" }), orders[4]]);
  expect((await ship({ where: isPaid, count: 2 })).rows).toMatchObject({
    ok: 1,
    failed: [{ id: "1", label: "Order 1", message: expect.stringContaining("no longer matches") }],
  });
  expect(requests[0].records.map(({ id }) => id)).toEqual(["5"]);
});

test("on the page it prompts even if the action was allowed, and an edit keeps the filter", async () => {
  const { pay, executor, prompts } = shop();
  const summary = ({ records, note }) => `${records.join("+")} ${note}`;
  const run = pay({ many: true, confirm: "once", summary, params: z.object({ note: z.string() }) });
  const requests = prompts();
  void executor.call("pay", { records: ["a"], note: "x" });
  await settle();
  requests[0].approve({ remember: true });
  const receipt = executor.call("pay", { where: isUnpaid, count: 2, note: "x" });
  await settle();
  expect(requests[1]).toMatchObject({ summary: "b+c x", canRemember: false });
  requests[1].approve({ args: { where: isPaid, note: "y" } });
  await settle();
  expect(requests[2].problem).toContain("where: the rows cannot be changed");
  requests[2].approve({ args: { note: "y" } });
  expect((await receipt).rows.ok).toBe(2);
  expect(run.mock.lastCall[0]).toEqual({ record: "c", note: "y" });
});

test("a list that is only partly loaded cannot be filtered", async () => {
  const { pay, executor } = shop();
  executor.exposeRecords(() => [], { type: "order", fields: () => ({}), view: 2, total: 90 });
  pay({ many: true });
  const { error } = await executor.call("pay", { where: isUnpaid, count: 3 });
  expect(error.message).toContain("not all of the records are loaded");
});

test("the undo of a filtered call takes the same rows", async () => {
  const { pay, executor, change, orders } = shop();
  pay({ many: true, undo: { run: ({ args }) => change(args.record, { paid: false }) } });
  executor.onConfirm((request) => request.approve());
  const { undo } = await executor.call("pay", { where: isUnpaid, count: 3 });
  expect((await executor.undo(undo)).rows.ok).toBe(3);
  expect(orders.get("c").paid).toBe(false);
});

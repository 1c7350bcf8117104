import { expect, test, vi } from "vitest";
import * as z from "zod";
import { settle, throwing } from "../../support/executor.ts";
import { server, shop } from "../../support/shop.ts";

function undoable(declared, options) {
  const app = shop(options);
  const unpay = vi.fn(({ args }) => app.change(args.record, { paid: false }));
  const run = app.pay({ undo: { run: unpay }, ...declared });
  const call = (record, callOptions) => app.executor.call("pay", { record }, callOptions);
  return { ...app, unpay, run, call };
}

const unavailable = (text) => ({
  ran: false,
  error: { code: "ACTION_UNAVAILABLE", message: expect.stringContaining(text) },
});

test("an undo is a call of its own, and restores the record", async () => {
  const { call, executor, orders } = undoable();
  const { undo } = await call("a", { callId: "pay-1" });
  expect(undo).toBe("pay-1");
  const receipt = await executor.undo(undo);
  expect(receipt).toMatchObject({
    ok: true,
    action: { id: "pay", record: "a" },
    changed: { records: { updated: [{ id: "a", fields: ["paid"] }] } },
  });
  expect(receipt).not.toHaveProperty("undo");
  expect(orders.get("a").paid).toBe(false);
  expect(executor.calls()[1]).toMatchObject({ actionId: "pay", undoes: "pay-1" });
});

test("it passes the policy and the prompt with the original action's id, kind and arguments", async () => {
  const policy = vi.fn(() => "allow");
  const { call, executor, unpay } = undoable(
    { kind: "danger", summary: ({ record }) => `Pay ${record}` },
    { policy },
  );
  const requests = [];
  executor.onConfirm((request) =>
    requests.push(request) === 1 ? request.approve() : request.decline(),
  );
  const { undo } = await call("a");
  expect((await executor.undo(undo, { caller: "chat" })).error.code).toBe("CONFIRMATION_DECLINED");
  expect(policy).toHaveBeenLastCalledWith({
    action: { id: "pay", kind: "danger", record: "a" },
    args: { record: "a" },
    record: { paid: true, note: "" },
    caller: "chat",
    undoes: undo,
  });
  expect(requests[1]).toMatchObject({
    undoes: undo,
    summary: "Pay a",
    record: { fields: { paid: true } },
  });
  policy.mockReturnValue({ deny: "Read only" });
  expect((await executor.undo(undo)).error.code).toBe("PERMISSION_DENIED");
  expect(unpay).not.toHaveBeenCalled();
});

test("a call is undone once, also when two undos are queued", async () => {
  const { call, executor, unpay } = undoable({ undo: undefined });
  const run = vi.fn();
  executor.register({ id: "mail", desc: "mail", run() {}, undo: { run, check: () => true } });
  const { undo } = await executor.call("mail");
  const receipts = await Promise.all([executor.undo(undo), executor.undo(undo)]);
  expect(receipts).toMatchObject([{ ok: true }, unavailable("already undone")]);
  expect(run).toHaveBeenCalledOnce();
  expect(await executor.undo((await call("a", { callId: "x" }), "x"))).toMatchObject(
    unavailable("cannot be undone"),
  );
  expect(unpay).not.toHaveBeenCalled();
});

test("it is unavailable once its own field has changed again, but not for a change to another record", async () => {
  const { call, executor, change, unpay } = undoable();
  const [first, second] = [await call("a"), await call("b")];
  change("a", { paid: "in part" });
  expect(await executor.undo(first.undo)).toMatchObject(
    unavailable('the record "a" has changed again'),
  );
  expect(unpay).not.toHaveBeenCalled();
  expect((await executor.undo(second.undo)).ok).toBe(true);
});

test("a change while the prompt is open stops it too", async () => {
  const { call, executor, change, unpay } = undoable({ confirm: "always" });
  executor.onConfirm((request) => {
    if (request.undoes) change("a", { note: "Checked" });
    request.approve();
  });
  expect((await executor.undo((await call("a")).undo)).ran).toBe(false);
  expect(unpay).not.toHaveBeenCalled();
});

test("without a check, an undo that restores too little fails", async () => {
  const app = shop();
  app.pay({
    run: ({ record }) => app.change(record, { paid: true, note: "Paid" }),
    undo: { run: ({ args }) => app.change(args.record, { paid: false }) },
  });
  const receipt = app.executor.undo((await app.executor.call("pay", { record: "a" })).undo);
  await app.advance(2_000);
  expect((await receipt).error).toMatchObject({
    code: "EXPECTATION_FAILED",
    message: expect.stringContaining('the record "a" is not as it was'),
  });
});

test("a check of its own decides, and gets the first call's arguments and data", async () => {
  const check = vi.fn(({ args, record }) => record(args.record).note === "Refunded");
  const app = shop();
  app.pay({
    run: ({ record }) => (app.change(record, { paid: true }), "receipt-7"),
    undo: { run: ({ args }) => app.change(args.record, { note: "Refunded" }), check },
  });
  expect((await app.executor.undo((await app.executor.call("pay", { record: "a" })).undo)).ok).toBe(
    true,
  );
  expect(check.mock.lastCall[0]).toMatchObject({ args: { record: "a" }, data: "receipt-7" });
});

test("an undo that threw can be tried again", async () => {
  const { call, executor, unpay } = undoable();
  const { undo } = await call("a");
  unpay.mockImplementationOnce(throwing("Offline"));
  expect((await executor.undo(undo)).error.code).toBe("EXECUTION_FAILED");
  expect((await executor.undo(undo)).ok).toBe(true);
});

test("a row that was deleted with its declaration comes back", async () => {
  const { executor, orders, declare } = shop();
  const remove = declare("remove", {
    kind: "write",
    record: { type: "order", id: "a" },
    run() {
      const order = orders.get("a");
      orders.delete("a");
      remove.unregister();
      return order;
    },
    undo: { run: ({ data }) => orders.set("a", data) },
  });
  const receipt = await executor.undo((await executor.call("remove", { record: "a" })).undo);
  expect(receipt).toMatchObject({ ok: true, changed: { records: { added: [{ id: "a" }] } } });
});

test.each([
  ["is loading", (list) => (list.items = undefined)],
  ["has unmounted", (list) => list.withdraw()],
])("a deletion is not undone while its list %s, since the row may be back", async (_, hide) => {
  const { executor, declare, advance } = shop();
  const list = { items: [{ id: "n1" }] };
  list.withdraw = executor.exposeRecords(() => list.items, { type: "note", fields: () => ({}) });
  const restore = vi.fn();
  declare("clear", { kind: "write", run: () => void (list.items = []), undo: { run: restore } });
  const { undo } = await executor.call("clear");
  hide(list);
  const receipt = executor.undo(undo);
  await advance(2_500);
  expect(await receipt).toMatchObject(unavailable("out of view"));
  expect(restore).not.toHaveBeenCalled();
});

test("an action that the page has withdrawn since cannot be undone", async () => {
  const { call, executor, run } = undoable();
  const { undo } = await call("a");
  run.unregister();
  expect(await executor.undo(undo)).toMatchObject(unavailable("no longer offers"));
});

test("exposed state stands in when no record changed", async () => {
  const { executor, declare, advance } = shop();
  let theme = "light";
  executor.exposeState("theme", () => theme);
  declare("darken", { kind: "write", run: () => void (theme = "dark"), undo: { run() {} } });
  const receipt = executor.undo((await executor.call("darken")).undo);
  await advance(2_000);
  expect((await receipt).error.message).toContain('the state "theme"');
});

test("a change that the page does not show can be undone only with a check of its own", async () => {
  const { executor, declare } = shop();
  declare("mail", { kind: "write", undo: { run() {} } });
  declare("post", { kind: "write", undo: { run() {}, check: () => true } });
  expect(await executor.call("mail", {}, { callId: "1" })).not.toHaveProperty("undo");
  expect(await executor.undo("1")).toMatchObject(unavailable("it changed nothing"));
  expect((await executor.undo((await executor.call("post")).undo)).ok).toBe(true);
});

test("a failed call, and one that never was, cannot be undone", async () => {
  const { call, executor } = undoable({ run: throwing("Broken") });
  expect(await call("a", { callId: "1" })).not.toHaveProperty("undo");
  expect(await executor.undo("1")).toMatchObject(unavailable("has succeeded"));
  expect((await executor.undo("2")).error.code).toBe("ACTION_NOT_FOUND");
});

test("undo_call is a tool while an action declares undo, and undoes only its caller's calls", async () => {
  const { call, executor, run } = undoable();
  const names = () => executor.tools().map(({ name }) => name);
  expect(names()).toEqual(["pay", "read_page", "undo_call"]);
  const { undo: callId } = await call("a", { caller: "assistant" });
  expect((await executor.call("undo_call", { callId }, { caller: "webmcp" })).error.code).toBe(
    "ACTION_NOT_FOUND",
  );
  expect((await executor.call("undo_call", { callId }, { caller: "assistant" })).ok).toBe(true);
  run.unregister();
  expect(names()).toEqual(["read_page"]);
});

test("an app's own undo_call keeps its id", async () => {
  const { call, executor, declare, unpay } = undoable();
  const own = declare("undo_call");
  expect(executor.tools().filter(({ name }) => name === "undo_call")).toHaveLength(1);
  const { undo } = await call("a");
  await executor.call("undo_call");
  await executor.undo(undo);
  expect([own.mock.calls.length, unpay.mock.calls.length]).toEqual([1, 1]);
});

test("the first call's secrets stay masked in its undo", async () => {
  const seen = [];
  const { executor, declare } = shop({
    inspect: ({ snapshot, event }) => seen.push(snapshot?.context, event),
  });
  declare("send", {
    params: z.object({ pin: z.string() }),
    sensitive: ["pin"],
    undo: { run: ({ args }) => args.pin, check: () => true },
  });
  const receipt = await executor.undo((await executor.call("send", { pin: "hunter2" })).undo);
  expect(receipt.data).toBe("[masked]");
  expect(JSON.stringify(seen)).not.toContain("hunter2");
});

test("a row on the server is compared there, and may come back from a deletion", async () => {
  const { executor, declare } = shop();
  const { rows } = server(executor);
  declare("remove", {
    kind: "write",
    forRecords: "order",
    run: ({ record }) => void rows.delete(record),
    undo: { run: ({ args }) => rows.set(args.record, { id: args.record, paid: false }) },
  });
  const [first, second] = [
    await executor.call("remove", { record: "s0" }),
    await executor.call("remove", { record: "s1" }),
  ];
  rows.set("s1", { id: "s1", paid: true });
  expect(await executor.undo(first.undo)).toMatchObject({
    ok: true,
    changed: { records: { added: [{ id: "s0" }] } },
  });
  expect(await executor.undo(second.undo)).toMatchObject(unavailable("changed again"));
});

test("undoing many rows leaves out one that has changed, and undoes none twice", async () => {
  const { executor, change, unpay } = undoable({ many: true });
  const { undo } = await executor.call("pay", { records: ["a", "b"] });
  change("b", { paid: "in part" });
  expect((await executor.undo(undo)).rows).toMatchObject({
    ok: 1,
    failed: [{ id: "b", code: "ACTION_UNAVAILABLE" }],
  });
  change("b", { paid: true });
  await settle();
  expect((await executor.undo(undo)).rows).toEqual({ ok: 1, failed: [] });
  expect(await executor.undo(undo)).toMatchObject(unavailable("already undone"));
  expect(unpay.mock.calls.map(([{ args }]) => args.record)).toEqual(["a", "b"]);
});

test("an undo with an outcome of its own fails when the server rejects it, and can be tried again", async () => {
  const save = vi.fn(async () => {});
  const run = () => (app.change("a", { paid: false }), { saved: save() });
  const app = undoable({ undo: { run, outcome: ({ data }) => data.saved } });
  const { undo } = await app.call("a");
  save.mockImplementationOnce(async () => (app.change("a", { paid: true }), throwing("No")()));
  expect((await app.executor.undo(undo)).error.code).toBe("OUTCOME_FAILED");
  expect(await app.executor.undo(undo)).toMatchObject({ ok: true, outcome: "confirmed" });
});

test("the undo of a call that asked the person asks them again", async () => {
  const { executor, declare } = shop();
  declare("send", {
    params: z.object({ code: z.string() }),
    ask: ["code"],
    undo: { run() {}, check: () => true },
  });
  executor.onConfirm((request) =>
    request.undoes ? request.decline() : request.approve({ args: { code: "4711" } }),
  );
  expect((await executor.undo((await executor.call("send")).undo)).error.code).toBe(
    "CONFIRMATION_DECLINED",
  );
});

import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { deferred, settle, setUp } from "../../support/executor.ts";

/** `pay` sets the status to "paying". `finish` applies what the app does with the server's answer. */
function paying(fields = {}) {
  const app = setUp();
  const state = { status: "due", balance: 10, rows: [{ id: "a" }, { id: "b" }] };
  const answer = deferred();
  for (const key of ["status", "balance"]) app.executor.exposeState(key, () => state[key]);
  app.executor.exposeRecords(() => state.rows, { type: "bill", fields: () => ({}) });
  const write = (id, more) => app.declare(id, { kind: "write", ...more });
  write("pay", {
    run: () => void (state.status = "paying"),
    outcome: () => answer.promise,
    ...fields,
  });
  async function finish(receipt, changes, verdict = "resolve") {
    await settle();
    Object.assign(state, changes);
    answer[verdict](new Error("Declined"));
    return (await receipt).changed;
  }
  return { ...app, state, write, finish };
}

const PAID = [
  { key: "status", from: "due", to: "paid" },
  { key: "balance", from: 10, to: 0 },
];

test.each([
  ["a confirmed call", "pay", {}, "resolve"],
  ["a rejected call", "pay", {}, "reject"],
  ["a bulk call", "pay", { forRecords: "bill", many: true }, "resolve"],
  ["a flow", "flow", {}, "resolve"],
])("%s reports the state as its outcome left it", async (_, id, fields, verdict) => {
  const { executor, finish } = paying(fields);
  executor.register({ id: "flow", desc: "flow", steps: [{ action: "pay" }] });
  const receipt = executor.call(id, fields.many && { records: ["a", "b"] });
  expect((await finish(receipt, { status: "paid", balance: 0 }, verdict)).state).toEqual(PAID);
});

test("a key that is back where it was is left out", async () => {
  const { executor, finish } = paying();
  const changed = await finish(executor.call("pay"), { status: "due" });
  expect([changed.state, changed.observed]).toEqual([undefined, false]);
});

test.each(["resolve", "reject"])(
  "what a later call changed is not reported (%s)",
  async (verdict) => {
    const { executor, state, write, finish } = paying();
    write("top_up", { run: () => (write("spend"), (state.balance = 50)) });
    const receipt = executor.call("pay");
    await executor.call("top_up");
    const changed = await finish(receipt, { status: "paid" }, verdict);
    expect([changed.state, changed.actions]).toEqual([[PAID[0]], undefined]);
  },
);

test("what came with another call's outcome is not reported", async () => {
  const { executor, state, write, finish } = paying();
  write("top_up", { outcome: () => settle().then(() => (state.balance = 50)) });
  const receipt = executor.call("pay");
  expect((await executor.call("top_up")).changed.state).toEqual([
    { key: "balance", from: 10, to: 50 },
  ]);
  expect((await finish(receipt, { status: "paid" })).state).toEqual([PAID[0]]);
});

test("an undo does not erase a later call's change to the state", async () => {
  const undo = { run: vi.fn() };
  const { executor, state, write, finish } = paying({ undo });
  write("dispute", { run: () => (state.status = "disputed") });
  const receipt = executor.call("pay");
  await executor.call("dispute");
  await finish(receipt, {});
  expect((await executor.undo((await receipt).undo)).ok).toBe(false);
  expect(undo.run).not.toHaveBeenCalled();
});

test("the actions are those that are mounted after the outcome", async () => {
  let abort;
  const { executor, write, finish } = paying({ run: () => void (abort = write("abort")) });
  const receipt = executor.call("pay");
  await settle();
  abort.unregister();
  write("refund");
  expect((await finish(receipt, {})).actions).toEqual({ added: ["refund"], removed: [] });
});

test("a called row that goes with the outcome is reported as removed", async () => {
  const { executor, finish } = paying({ forRecords: "bill" });
  const { records } = await finish(executor.call("pay", { record: "a" }), { rows: [{ id: "b" }] });
  expect(records.removed).toEqual([{ type: "bill", id: "a" }]);
});

test("a new row is reported with the id that the server gave it", async () => {
  const { executor, state, write, finish } = paying({
    run: () => state.rows.push({ id: "draft" }),
  });
  write("add", { run: () => state.rows.push({ id: "other" }) });
  const receipt = executor.call("pay");
  await executor.call("add");
  const rows = ["a", "b", "c", "other"].map((id) => ({ id }));
  expect((await finish(receipt, { rows })).records.added).toEqual([{ type: "bill", id: "c" }]);
});

test("nothing keeps the receipts of calls with outcomes that have left the history", async () => {
  setFlagsFromString("--expose-gc");
  const { executor } = setUp({ limits: { history: 2 } });
  let id = 0;
  executor.exposeRecords(() => [{ id }], { fields: () => ({}) });
  // No spy, which would keep each call through the context of its `run`.
  executor.register({
    id: "save",
    desc: "save",
    run() {},
    forRecords: true,
    outcome: async () => {},
  });
  const receipts = [];
  const save = async () => new WeakRef(await executor.call("save", { record: ++id }));
  while (receipts.length < 20) receipts.push(await save());
  await settle();
  // V8 keeps a closure, and so its call, while it optimises it in the background.
  setFlagsFromString("--allow-natives-syntax");
  runInNewContext("%FinalizeOptimization(); gc()");
  expect(receipts.filter((it) => it.deref()?.outcome)).toHaveLength(2);
});

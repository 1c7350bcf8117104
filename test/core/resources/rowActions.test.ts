import { expect, test, vi } from "vitest";
import { deferred, never, settle, throwing } from "../../support/executor.ts";
import { now, outcomes, server, shop } from "../../support/shop.ts";

function remote(declared, count) {
  const app = shop();
  const data = server(app.executor, count);
  const run = app.pay({ run: data.markPaid, ...declared });
  const call = (record, options) => app.executor.call("pay", { record }, options);
  return { ...app, ...data, run, call };
}

const paid = (id) => ({ records: { updated: [{ type: "order", id, fields: ["paid"] }] } });

test("a row that is not on the screen is changed in one call, and the receipt says what the server holds", async () => {
  const { call, get } = remote();
  expect(await call("s1")).toMatchObject({ ok: true, changed: paid("s1") });
  expect(get.mock.calls.map(([ids]) => ids)).toEqual([["s1"], ["s1"]]);
});

test("the action is listed as available with no row on the screen", () => {
  const { executor, orders } = remote();
  orders.clear();
  expect(executor.describe().actions[0].available).toBe(true);
});

test("a row that only the page has changed is no success", async () => {
  const app = shop();
  server(app.executor).rows.set("a", { id: "a", paid: false });
  app.pay();
  const receipt = app.executor.call("pay", { record: "a" });
  await app.advance(2_000);
  expect(await receipt).toMatchObject({
    error: { code: "EXPECTATION_FAILED" },
    changed: { observed: false },
  });
});

test("the check is repeated until the server has applied the change", async () => {
  const { call, advance, markPaid } = remote({ run() {} });
  const receipt = call("s0");
  await advance(500);
  markPaid({ record: "s0" });
  await advance(300);
  expect(await receipt).toMatchObject({ ok: true, changed: paid("s0") });
});

test("a deletion is seen on the server", async () => {
  const app = remote({
    run: ({ record }) => app.rows.delete(record),
    expect: { desc: "Gone", check: ({ args, record }) => !record(args.record) },
  });
  expect((await app.call("s0")).changed.records.removed).toEqual([
    { type: "order", id: "s0", label: "Order s0" },
  ]);
});

test.each([{}, { confirm: "always" }])(
  "an id that the server lacks is not found, with no prompt (%j)",
  async (declared) => {
    const { call, run, prompts } = remote(declared);
    const requests = prompts();
    expect(await call("s9")).toMatchObject({ ran: false, error: { code: "ACTION_NOT_FOUND" } });
    expect([run.mock.calls, requests]).toEqual([[], []]);
  },
);

test("the prompt shows the server's row, and a change there makes the approval stale", async () => {
  const { call, run, prompts, markPaid } = remote({ confirm: "always" });
  const requests = prompts();
  const receipt = call("s0");
  await settle();
  expect(requests[0].record).toEqual({
    type: "order",
    id: "s0",
    label: "Order s0",
    fields: { paid: false },
  });
  markPaid({ record: "s0" });
  requests[0].approve();
  expect((await receipt).error.code).toBe("APPROVAL_STALE");
  expect(run).not.toHaveBeenCalled();
});

const FAULTS = [
  ["rejects", () => Promise.reject(new Error("Offline")), "Offline"],
  ["hangs", never, "no answer within 30000 ms"],
  ["gives no list", async () => ({}), "array"],
];

test.each(FAULTS)("a get that %s before the run refuses the call", async (_, fault, cause) => {
  const { call, get, run, advance } = remote();
  get.mockImplementation(fault);
  const receipt = call("s0");
  await advance(30_000);
  expect(await receipt).toMatchObject({
    ran: false,
    error: { code: "ACTION_UNAVAILABLE", message: expect.stringContaining(cause) },
  });
  expect(run).not.toHaveBeenCalled();
});

test.each(
  FAULTS.flatMap((fault) => [
    [...fault, {}],
    [...fault, { expect: undefined }],
  ]),
)("a get that %s after the run leaves the outcome unknown", async (_, fault, cause, declared) => {
  const { call, get, read, advance } = remote(declared);
  get.mockImplementation(fault).mockImplementationOnce(async (ids) => read(ids));
  const receipt = call("s0");
  await advance(30_000);
  expect(await receipt).toMatchObject({
    ran: true,
    error: { code: "OUTCOME_UNKNOWN", message: expect.stringContaining(cause) },
  });
});

test("another row in the answer never stands in for the called one", async () => {
  const { call, get, read } = remote();
  get.mockImplementation(async () => read(["s2", "s1"]));
  expect((await call("s0")).error.message).toContain('it was asked for "s0", and returned "s1"');
});

test("a failed run still reports what the server holds", async () => {
  const app = remote({ run: (args) => (app.markPaid(args), throwing("Broken")()) });
  expect(await app.call("s0")).toMatchObject({
    error: { code: "EXECUTION_FAILED" },
    changed: paid("s0"),
  });
});

test.each([0, 1])(
  "a cancel during fetch %i ends the call at once, and aborts the request",
  async (earlier) => {
    const { call, get, read } = remote({ expect: undefined });
    get.mockImplementation(never);
    if (earlier) get.mockImplementationOnce(async (ids) => read(ids));
    const stop = new AbortController();
    const receipt = call("s0", { signal: stop.signal });
    await settle();
    stop.abort();
    expect(await receipt).toMatchObject({ ran: earlier > 0, error: { code: "CANCELLED" } });
    expect(get.mock.lastCall[1].signal.aborted).toBe(true);
  },
);

test("a check of the server waits for the outcome, however long that takes", async () => {
  const { outcome, of } = outcomes();
  const { call, advance, markPaid } = remote({ run() {}, outcome });
  const [kept, lost] = [call("s0"), call("s1")];
  await advance(5_000);
  markPaid({ record: "s0" });
  of.s0.resolve();
  of.s1.resolve();
  await advance(2_000);
  expect(await kept).toMatchObject({ ok: true, outcome: "confirmed", changed: paid("s0") });
  expect((await lost).error.code).toBe("EXPECTATION_FAILED");
});

test("a late outcome is checked on the server", async () => {
  const { outcome, of } = outcomes();
  const { call, advance, markPaid, executor } = remote({ run() {}, outcome });
  void call("s0");
  void call("s1");
  await advance(30_000);
  markPaid({ record: "s0" });
  of.s0.resolve();
  of.s1.resolve();
  await advance(2_000);
  expect(executor.calls().map(({ late }) => late.ok)).toEqual([true, false]);
});

test("twenty saves in a row wait for one request before they run", async () => {
  const { call, get, read, run } = remote({ run() {}, outcome: never }, 20);
  const answer = deferred();
  get.mockImplementation((ids) => answer.promise.then(() => read(ids)));
  const receipts = Array.from({ length: 20 }, (_, i) => call(`s${i}`));
  await settle();
  answer.resolve();
  expect(await now(Promise.any(receipts))).toBe("pending");
  expect([get.mock.calls.length, run.mock.calls.length]).toEqual([1, 20]);
});

test("a call behind another action fetches its row for itself", async () => {
  const { call, executor, declare, rows } = remote({ run() {}, outcome: never });
  declare("purge", { kind: "write", run: () => rows.clear() });
  void call("s0");
  void executor.call("purge");
  expect((await call("s1")).error.code).toBe("ACTION_NOT_FOUND");
});

test.each([{}, { many: true, confirm: "always" }])(
  "available, run and undo get the fetched fields (%j)",
  async (declared) => {
    const undo = vi.fn(({ args, fields }) => Object.assign(app.rows.get(args.record), fields));
    const app = remote({
      available: ({ fields }) => !fields.paid || "It is paid",
      undo: { run: undo },
      ...declared,
    });
    const asked = [];
    app.executor.onConfirm((request) => (asked.push(request), request.approve()));
    const call = () =>
      app.executor.call("pay", declared.many ? { records: ["s0"] } : { record: "s0" });
    const first = await call();
    expect(app.run.mock.lastCall[1].fields).toEqual({ paid: false });
    expect(JSON.stringify(await call())).toContain("It is paid");
    expect(asked).toHaveLength(declared.many ? 1 : 0);
    expect((await app.executor.undo(first.undo)).ok).toBe(true);
    expect(app.run).toHaveBeenCalledOnce();
  },
);

test("a malformed id further back in the queue fails only its own call", async () => {
  const { call, get, read } = remote({ outcome() {} });
  get.mockImplementation(async (ids) => (ids.includes("?") ? throwing("Bad id")() : read(ids)));
  const receipts = await Promise.all([call("s0"), call("?"), call("s1")]);
  expect(receipts.map(({ ok }) => ok)).toEqual([true, false, true]);
});

test("a check that first reads the row at its deadline still waits for the outcome", async () => {
  const { outcome, of } = outcomes();
  let isReady = false;
  const check = ({ record }) => isReady && !record("s0").paid;
  const { call, advance, markPaid } = remote({
    run() {},
    outcome,
    expect: { desc: "It stays unpaid", check, timeout: 150 },
  });
  const receipt = call("s0");
  await advance(100);
  isReady = true;
  await advance(50);
  markPaid({ record: "s0" });
  of.s0.resolve();
  await advance(200);
  expect((await receipt).error?.code).toBe("EXPECTATION_FAILED");
});

test.each([
  [{ deny: "Read only" }, "PERMISSION_DENIED"],
  ["confirm", "CONFIRMATION_DECLINED"],
])("a policy that comes to answer %j during the fetch is obeyed", async (decision, code) => {
  let answer = "allow";
  const app = shop({ policy: () => answer });
  const { get, read, markPaid } = server(app.executor);
  const run = app.pay({ run: markPaid });
  app.executor.onConfirm((request) => request.decline());
  get.mockImplementation(async (ids) => ((answer = decision), read(ids)));
  expect((await app.executor.call("pay", { record: "s0" })).error.code).toBe(code);
  expect(run).not.toHaveBeenCalled();
});

test("a row is fetched afresh once the server has answered a call ahead of it", async () => {
  const app = remote({ run: () => app.rows.clear(), expect: undefined, outcome: async () => {} });
  const receipts = await Promise.all([app.call("s0"), app.call("s1")]);
  expect(receipts[1]).toMatchObject({ ran: false, error: { code: "ACTION_NOT_FOUND" } });
});

test.each([
  [1, { ok: true }],
  [Infinity, undefined],
])("after %d failed reads of the result, the late result is %j", async (failures, late) => {
  const { call, get, read, advance, executor } = remote();
  get.mockImplementation(async (ids) => {
    const attempt = get.mock.calls.length - 1;
    return attempt > 0 && attempt <= failures ? throwing("Busy")() : read(ids);
  });
  expect((await call("s0")).error.code).toBe("OUTCOME_UNKNOWN");
  await advance(3_000);
  expect(executor.calls()[0].late?.ok).toBe(late?.ok);
});

test("a flow reports what its steps changed on the server", async () => {
  const { executor } = remote();
  const steps = ["s0", "s2"].map((record) => ({ action: "pay", args: { record } }));
  executor.register({ id: "flow", desc: "flow", steps });
  const { changed, warnings } = await executor.call("flow");
  expect([changed.records.updated.map(({ id }) => id).sort(), warnings]).toEqual([
    ["s0", "s2"],
    undefined,
  ]);
});

import { expect, test, vi } from "vitest";
import * as z from "zod";
import { deferred, never, settle } from "../../support/executor.ts";
import { now, outcomes, server, shop } from "../../support/shop.ts";

function bulk(declared, options) {
  const app = shop(options);
  const run = app.pay({ many: true, ...declared });
  const call = (records, callOptions) => app.executor.call("pay", { records }, callOptions);
  return { ...app, run, call, ran: () => run.mock.calls.map(([{ record }]) => record) };
}

const codes = ({ rows }) => Object.fromEntries(rows.failed.map(({ id, code }) => [id, code]));

test("the tool takes records, and each callback gets one row", async () => {
  const policy = vi.fn(() => "allow");
  const { executor, run } = bulk({ params: z.object({ note: z.string() }) }, { policy });
  expect(executor.tools()[0].inputSchema).toMatchObject({
    properties: { records: { type: "array", maxItems: 500 } },
  });
  const receipt = await executor.call("pay", { records: ["b", "a", "b"], note: "x" });
  expect(receipt).toMatchObject({
    ok: true,
    rows: { ok: 2, failed: [] },
    changed: { records: { updated: [{ id: "a" }, { id: "b" }] } },
  });
  expect(run.mock.calls.map(([args]) => args)).toEqual([
    { note: "x", record: "b" },
    { note: "x", record: "a" },
  ]);
  expect(policy).toHaveBeenLastCalledWith({
    action: { id: "pay", kind: "write", record: "a" },
    args: { note: "x", record: "a" },
    rowCount: 2,
    record: expect.objectContaining({ note: "" }),
    caller: "app",
  });
  expect(executor.calls()).toHaveLength(1);
});

test("one prompt lists the rows that would run", async () => {
  const { call, prompts, ran } = bulk({
    kind: "danger",
    available: ({ record }) => record !== "b",
    summary: ({ records }) => `Pay ${records.length}`,
  });
  const requests = prompts();
  const receipt = call(["a", "b", "c"]);
  await settle();
  expect(requests[0].records.map(({ label }) => label)).toEqual(["Order a", "Order c"]);
  requests[0].approve();
  expect(codes(await receipt)).toEqual({ b: "ACTION_UNAVAILABLE" });
  expect([requests.length, ran()]).toEqual([1, ["a", "c"]]);
});

test("a decline runs no row, and the person cannot add one", async () => {
  const { call, prompts, ran } = bulk({ kind: "danger" });
  const requests = prompts();
  const receipt = call(["a"]);
  await settle();
  requests[0].approve({ args: { records: ["a", "b"] } });
  await settle();
  expect(requests[1].problem).toContain("the rows cannot be changed");
  requests[1].decline();
  expect([(await receipt).error.code, ran()]).toEqual(["CONFIRMATION_DECLINED", []]);
});

test("a row that changed under the prompt is left out, and so is one that the prompt did not list", async () => {
  let isOpen = false;
  const { call, prompts, change, ran } = bulk({
    kind: "danger",
    available: ({ record }) => record !== "c" || isOpen,
  });
  const requests = prompts();
  const receipt = call(["a", "b", "c"]);
  await settle();
  change("a", { note: "Disputed" });
  isOpen = true;
  requests[0].approve();
  expect([codes(await receipt), ran()]).toEqual([
    { a: "APPROVAL_STALE", c: "ACTION_UNAVAILABLE" },
    ["b"],
  ]);
});

test("a row that comes to need approval after the start does not run", async () => {
  const app = bulk({}, { policy: () => (app.orders.get("a").paid ? "confirm" : "allow") });
  expect([codes(await app.call(["a", "b"])), app.ran()]).toEqual([
    { b: "PERMISSION_DENIED" },
    ["a"],
  ]);
});

test("each row fails by itself, with its own code", async () => {
  const policy = async ({ action }) => (action.record === "denied" ? { deny: "No" } : "allow");
  const runs = { throws: () => Promise.reject(new Error("Broken")), hangs: never, idles() {} };
  const app = bulk(
    {
      timeout: 300,
      run: ({ record }) => (runs[record] ?? (() => app.change(record, { paid: true })))(),
    },
    { policy },
  );
  const ids = ["denied", "throws", "hangs", "idles"];
  for (const id of ids) app.change(id, { id, paid: false });
  const receipt = app.call([...ids, "missing", "a"]);
  await app.advance(3_000);
  expect(await receipt).toMatchObject({
    ran: true,
    error: { code: "ROWS_FAILED", message: expect.stringContaining("5 of 6") },
    rows: { ok: 1 },
  });
  expect(codes(await receipt)).toEqual({
    denied: "PERMISSION_DENIED",
    throws: "EXECUTION_FAILED",
    hangs: "EXECUTION_TIMEOUT",
    idles: "EXPECTATION_FAILED",
    missing: "ACTION_NOT_FOUND",
  });
});

test("when no row may run, nobody is asked, and the list of failures is bounded", async () => {
  const { call, prompts } = bulk({ kind: "danger" });
  const requests = prompts();
  const receipt = await call(Array.from({ length: 500 }, (_, i) => `x${i}`));
  expect(receipt).toMatchObject({
    ran: false,
    error: { code: "ROWS_FAILED" },
    rows: { ok: 0 },
  });
  expect([receipt.rows.failed.length, receipt.rows.omitted.at(-1), requests]).toEqual([
    50,
    "x499",
    [],
  ]);
});

test.each([
  [Array.from({ length: 501 }, String), "LIMIT_EXCEEDED"],
  [[], "INVALID_PARAMS"],
  ["a", "INVALID_PARAMS"],
  [[{}], "INVALID_PARAMS"],
  [[2 ** 53 + 2], "INVALID_PARAMS"],
  [undefined, "INVALID_PARAMS"],
])("bad records are refused (%#)", async (records, code) => {
  const { call, ran } = bulk();
  expect([(await call(records)).error.code, ran()]).toEqual([code, []]);
});

test("a cancel stops the rows that have not started, and says which ran", async () => {
  const stop = new AbortController();
  const app = bulk({
    run: ({ record }) => (record === "b" ? never() : app.change(record, { paid: true })),
  });
  const receipt = app.call(["a", "b", "c"], { signal: stop.signal });
  await settle();
  stop.abort();
  expect(await receipt).toMatchObject({
    error: { code: "CANCELLED" },
    rows: {
      ok: 1,
      failed: [
        { id: "b", message: expect.stringContaining("after the action had started") },
        { id: "c", message: expect.stringContaining("before the action ran") },
      ],
    },
  });
  expect(app.ran()).toEqual(["a", "b"]);
});

test("the rows' outcomes are awaited together, without the queue, and may come late", async () => {
  const { outcome, of } = outcomes();
  const { call, executor, advance, change } = bulk({ outcome });
  const receipt = call(["a", "b", "c"]);
  executor.register({ id: "next", desc: "next", run() {} });
  expect((await now(executor.call("next"))).ok).toBe(true);
  of.a.resolve();
  change("b", { paid: false });
  of.b.reject(new Error("Declined"));
  await advance(30_000);
  expect(codes(await receipt)).toEqual({ b: "OUTCOME_FAILED", c: "OUTCOME_UNKNOWN" });
  expect((await receipt).changed.records.updated.map(({ id }) => id)).toEqual(["a", "c"]);
  of.c.resolve();
  await settle();
  expect(executor.calls()[0].late).toEqual({
    ok: false,
    message: "Rows that succeeded after the call had ended: c.",
  });
});

test("a cancel while outcomes are pending reports each row", async () => {
  const { outcome, of } = outcomes();
  const { call } = bulk({ outcome });
  const stop = new AbortController();
  const receipt = call(["a", "b"], { signal: stop.signal });
  await settle();
  of.a.resolve();
  await settle();
  stop.abort();
  expect(await receipt).toMatchObject({
    error: { code: "CANCELLED" },
    rows: { ok: 1, failed: [{ id: "b", code: "CANCELLED" }] },
  });
});

test.each([{}, { outcome: async () => {} }])(
  "500 rows on a server take a few requests (%j)",
  async (declared) => {
    const app = shop();
    const { get, rows, markPaid } = server(app.executor, 500);
    app.pay({ many: true, kind: "danger", run: markPaid, ...declared });
    app.executor.onConfirm((request) => request.approve());
    const receipt = await app.executor.call("pay", { records: [...rows.keys()] });
    expect(receipt).toMatchObject({
      ok: true,
      rows: { ok: 500 },
      changed: { records: { omitted: { updated: 495 } } },
    });
    // For the prompt, after approval, for the checks, and for the diff.
    expect(get).toHaveBeenCalledTimes(4);
  },
);

test("a stalled row does not keep the others from being checked on the server", async () => {
  const app = shop();
  const { markPaid } = server(app.executor);
  app.pay({ many: true, run: markPaid, outcome: ({ args }) => args.record === "s1" && never() });
  const receipt = app.executor.call("pay", { records: ["s0", "s1", "s2", "s9"] });
  await app.advance(30_000);
  expect(codes(await receipt)).toEqual({ s1: "OUTCOME_UNKNOWN", s9: "ACTION_NOT_FOUND" });
});

test("rows are still checked on the server after the resource has been withdrawn", async () => {
  const app = shop();
  const { rows, withdraw } = server(app.executor);
  for (const id of ["a", "b"]) rows.set(id, { id, paid: false });
  app.pay({ many: true, run: ({ record }) => (withdraw(), app.change(record, { paid: true })) });
  const receipt = app.executor.call("pay", { records: ["a", "b"] });
  await app.advance(5_000);
  expect((await receipt).rows.ok).toBe(0);
});

test("a row's late answer is checked even if it comes during the call's last fetch", async () => {
  const app = shop();
  const { get, markPaid } = server(app.executor);
  const { outcome, of } = outcomes();
  app.pay({ many: true, run() {}, outcome });
  void app.executor.call("pay", { records: ["s0"] });
  await app.advance(29_900);
  const lastFetch = deferred();
  get.mockReturnValueOnce(lastFetch.promise);
  await app.advance(100);
  markPaid({ record: "s0" });
  of.s0.resolve();
  await settle();
  lastFetch.resolve([]);
  await app.advance(2_500);
  expect(app.executor.calls()[0].late?.ok).toBe(true);
});

/** Thirty rows on a server, each of which takes a second. */
function slow(declared) {
  const app = shop();
  const data = server(app.executor, 30);
  const ticks = [];
  const run = app.pay({
    many: true,
    run: (args) => new Promise((resolve) => ticks.push(resolve)).then(() => data.markPaid(args)),
    ...declared,
  });
  app.executor.onConfirm((request) => request.approve());
  async function seconds(count) {
    for (let i = 0; i < count; i++) {
      await app.advance(1_000);
      for (const tick of ticks.splice(0)) tick();
    }
    await app.advance(1_000);
  }
  const call = (options) => app.executor.call("pay", { records: [...data.rows.keys()] }, options);
  return { ...app, ...data, run, seconds, call };
}

test("a row that changes on the server during a long call does not run on the old approval", async () => {
  const { call, seconds, markPaid, rows, run } = slow({ confirm: "always" });
  const receipt = call();
  await seconds(2);
  markPaid({ record: "s29" });
  rows.delete("s28");
  await seconds(30);
  expect(codes(await receipt)).toEqual({ s28: "ACTION_NOT_FOUND", s29: "APPROVAL_STALE" });
  expect(run).toHaveBeenCalledTimes(28);
});

test("the rows that had finished before a cancel are checked for a late result", async () => {
  const { call, seconds, executor, get } = slow();
  const stop = new AbortController();
  const receipt = call({ signal: stop.signal });
  await seconds(3);
  stop.abort();
  await seconds(0);
  expect((await receipt).error.code).toBe("CANCELLED");
  expect(executor.calls()[0].late.message).toBe(
    "Rows that succeeded after the call had ended: s2. Rows whose outcome is still unknown: s3.",
  );
  expect(executor.calls()[0].rows).toMatchObject({ ok: 3, failed: 0, unknown: 1, notSent: 26 });
  expect(get.mock.calls.length).toBeLessThan(5);
});

import { createExecutor } from "surehand";
import { afterEach, expect, test, vi } from "vitest";
import { standingOf } from "../../../src/assistant/standing.ts";
import { crm } from "../../support/crm.ts";
import { deferred, never, settle, setUp } from "../../support/executor.ts";
import { outcomes, server, shop } from "../../support/shop.ts";

afterEach(() => vi.unstubAllGlobals());

/** Rows on a server. With `takes`, each run lasts that many milliseconds. */
function bulk(count, { takes, ...declared } = {}, options = {}) {
  const app = shop(options);
  const data = server(app.executor, count);
  const running = [];
  const slow = (args) => new Promise((done) => running.push(done)).then(() => data.markPaid(args));
  const run = app.pay({ many: true, run: takes ? slow : data.markPaid, ...declared });
  async function turns(times) {
    for (let i = 0; i < times; i++) {
      await app.advance(takes);
      running.shift()?.();
    }
    await settle();
  }
  const call = (given) => app.executor.call("pay", { records: [...data.rows.keys()] }, given);
  return { ...app, ...data, run, turns, call, info: () => app.executor.calls()[0] };
}

/** Each row takes a millisecond and never waits. A task that is queued at the first row stops the call. */
async function stopBusyRows(timers) {
  let time = 0;
  const executor = createExecutor({ clock: { ...timers, now: () => time } });
  const records = Array.from({ length: 500 }, (_, i) => `r${i}`);
  const stop = new AbortController();
  executor.exposeRecords(() => records, { id: (id) => id, fields: () => ({}) });
  function run() {
    if (time++ === 0) setImmediate(() => stop.abort());
  }
  executor.register({ id: "mark", desc: "Mark", forRecords: true, many: true, run });
  return { receipt: await executor.call("mark", { records }, { signal: stop.signal }), ran: time };
}

test.each([
  [
    "where timers are held back, as in a hidden tab",
    { setTimeout() {}, clearTimeout() {} },
    MessageChannel,
  ],
  ["without MessageChannel", { setTimeout, clearTimeout }, undefined],
])("Stop is heard among synchronous rows %s", async (_, timers, channel) => {
  vi.stubGlobal("MessageChannel", channel);
  const { receipt, ran } = await stopBusyRows(timers);
  expect(ran).toBeLessThan(250);
  expect(receipt).toMatchObject({
    error: { code: "CANCELLED" },
    rows: { ok: ran, notSent: 500 - ran },
  });
});

test("after three runs that hang, the other rows are never sent", async () => {
  const { call, advance, run, info } = bulk(100, { run: never, timeout: 1_000 });
  const receipt = call();
  await advance(4_000);
  const { error, rows } = await receipt;
  expect([run.mock.calls.length, rows.unknown, rows.notSent]).toEqual([3, 3, 97]);
  expect(error.message).toContain('97 were never sent ("s3" and those after it)');
  expect(rows.failed.slice(2)).toMatchObject([
    { id: "s2", label: "Order s2", code: "EXECUTION_TIMEOUT", status: "unknown" },
    { id: "s3", status: "notSent", message: expect.stringContaining("got no answer") },
  ]);
  expect([rows.omitted.length, rows.omitted[0]]).toEqual([96, "s4"]);
  for (const standing of [info().rows, standingOf(rows)])
    expect(standing).toMatchObject({ ok: 0, failed: 0, unknown: 3, notSent: 97 });
});

test("time-outs between rows that succeed do not end the call", async () => {
  const run = (args) => (args.record.at(1) % 2 ? never() : app.markPaid(args));
  const app = bulk(10, { run, timeout: 1_000 });
  const receipt = app.call();
  await app.advance(6_000);
  expect((await receipt).rows).toMatchObject({ ok: 5, unknown: 5 });
});

test.each([never, () => Promise.reject(new Error("Down"))])(
  "it gives up when the next rows cannot be fetched (%#)",
  async (answer) => {
    const { call, get, turns, advance, run } = bulk(100, { takes: 1_500, timeout: 2_000 });
    const receipt = call();
    await settle();
    get.mockImplementation(answer);
    await turns(1);
    await advance(10_000);
    const { notSent } = (await receipt).rows;
    expect([run.mock.calls.length, notSent >= 96]).toEqual([1, true]);
  },
);

test("after three checks that reach their deadline, the other rows are never sent", async () => {
  const { pay, executor, advance, change } = shop({ timeouts: { expect: 100 } });
  change("d", { id: "d", paid: false });
  pay({ many: true, run() {}, expect: { desc: "Paid", check: () => false } });
  const receipt = executor.call("pay", { records: ["a", "b", "c", "d"] });
  await advance(500);
  expect((await receipt).rows).toMatchObject({ ok: 0, notSent: 1 });
});

test("one failed request does not end the call, however many rows shared it", async () => {
  const { call, get, turns, run } = bulk(12, { takes: 200 });
  const receipt = call();
  await settle();
  get.mockRejectedValueOnce(new Error("502"));
  await turns(13);
  const { unknown, notSent } = (await receipt).rows;
  expect([unknown > 3, notSent, run.mock.calls.length]).toEqual([true, undefined, 11]);
});

test("rows that were verified stay a success if the last request fails", async () => {
  const { call, get } = bulk(3);
  const answer = get.getMockImplementation();
  get.mockImplementationOnce(answer).mockImplementationOnce(answer);
  get.mockRejectedValue(new Error("429"));
  expect(await call()).toMatchObject({ ok: true, rows: { ok: 3 } });
  expect(get).toHaveBeenCalledTimes(3);
});

test("a row does not run on a permission that was withdrawn while it was fetched", async () => {
  let verdict = "allow";
  const { call, get, turns, run } = bulk(2, { takes: 1_500 }, { policy: () => verdict });
  const receipt = call();
  await settle();
  const [answer, slow] = [get.getMockImplementation(), deferred()];
  get.mockImplementationOnce((ids) => slow.promise.then(() => answer(ids)));
  await turns(1);
  verdict = { deny: "Signed out" };
  slow.resolve();
  await turns(1);
  expect(run).toHaveBeenCalledTimes(1);
  expect((await receipt).rows.failed).toMatchObject([{ id: "s1", code: "PERMISSION_DENIED" }]);
});

test("a row on the page that is stopped before its check gets a late result and an undo", async () => {
  const { update, executor, advance, deals } = crm("on the page");
  const stop = new AbortController();
  update({ many: true, run() {} });
  const args = { records: ["1", "2"], stage: "won" };
  const receipt = executor.call("update", args, { signal: stop.signal });
  await settle();
  deals.get("1").stage = "won";
  stop.abort();
  expect((await receipt).rows).toMatchObject({ unknown: 1, notSent: 1 });
  await advance(200);
  const [{ rows, late }] = executor.calls();
  expect(rows).toMatchObject({ ok: 1, unknown: 0, notSent: 1 });
  await executor.undo(late.undo);
  expect(deals.get("1").stage).toBe("open");
});

test("after more than 50 failures, the list still ends with the first row that was never sent", async () => {
  const stop = new AbortController();
  function run({ record }) {
    if (record === "s54") stop.abort();
    throw new Error("No");
  }
  const { rows } = await bulk(58, { run }).call({ signal: stop.signal });
  expect([rows.failed.length, rows.failed.at(-1)]).toMatchObject([
    50,
    { id: "s55", status: "notSent" },
  ]);
  expect(rows.omitted.join(" ")).toBe("s49 s50 s51 s52 s53 s54 s56 s57");
});

test("at most 500 outcomes are pending, so a server that never answers is not sent all rows", async () => {
  const { pay, executor, advance, change } = shop({ timeouts: { outcome: 1_000 } });
  for (let i = 0; i < 597; i++) change(`r${i}`, { id: `r${i}`, paid: false });
  const run = pay({ many: true, outcome: never });
  executor.onConfirm((request) => request.approve());
  const where = [{ field: "paid", op: "eq", value: false }];
  const receipt = executor.call("pay", { where, count: 600 });
  await advance(1_100);
  expect([(await receipt).rows.notSent, run.mock.calls.length]).toEqual([100, 500]);
});

test("a row that was changed five seconds before its turn is judged as it is now", async () => {
  const available = ({ fields }) => !fields?.paid || "Already paid";
  const { call, turns, markPaid, get, run } = bulk(80, { takes: 100, available });
  const receipt = call();
  await turns(29);
  markPaid({ record: "s79" });
  await turns(51);
  expect((await receipt).rows.failed).toMatchObject([{ id: "s79", code: "ACTION_UNAVAILABLE" }]);
  expect([run.mock.calls.length, get.mock.calls.length < 12]).toEqual([79, true]);
});

test("the policy is asked again about a row that has changed by its turn", async () => {
  const policy = ({ record }) => (record?.paid ? { deny: "Closed" } : "allow");
  const { call, turns, markPaid } = bulk(2, { takes: 5_000 }, { policy });
  const receipt = call();
  await settle();
  markPaid({ record: "s1" });
  await turns(2);
  expect((await receipt).rows.failed).toMatchObject([{ id: "s1", code: "PERMISSION_DENIED" }]);
});

test("a queued call does not run on a row that was fetched ahead five seconds ago", async () => {
  const available = ({ fields }) => !fields?.paid || "Already paid";
  const declared = { many: false, takes: 5_000, available, outcome: never };
  const { executor, turns, markPaid, run } = bulk(3, declared, { timeouts: { expect: 10_000 } });
  const receipts = ["s0", "s1", "s2"].map((record) => executor.call("pay", { record }));
  await turns(1);
  markPaid({ record: "s2" });
  await turns(1);
  expect(run).toHaveBeenCalledTimes(2);
  expect((await receipts[2]).error.code).toBe("ACTION_UNAVAILABLE");
});

test("run gets the row's fields as they are at its turn", async () => {
  const { call, turns, markPaid, run } = bulk(2, { takes: 5_000 });
  void call();
  await settle();
  markPaid({ record: "s1" });
  await turns(2);
  expect(run.mock.lastCall[1].fields).toEqual({ paid: true });
});

test("a row on the page that changes after the approval is not run", async () => {
  const { pay, executor, change } = shop();
  const run = ({ record }) => (change(record, { paid: true }), change("c", { note: "Disputed" }));
  pay({ many: true, confirm: "always", run });
  executor.onConfirm((request) => request.approve());
  const { rows } = await executor.call("pay", { records: ["a", "b", "c"] });
  expect(rows).toMatchObject({ ok: 2, failed: [{ id: "c", code: "APPROVAL_STALE" }] });
});

test("the standing follows late answers, and names the refused row with its reason", async () => {
  const { outcome, of } = outcomes();
  const { call, advance, info } = bulk(10, { outcome });
  void call();
  await advance(30_000);
  expect(info().rows).toMatchObject({ ok: 0, failed: 0, unknown: 10 });
  of.s4.reject(new Error("Out of stock"));
  for (const answer of Object.values(of)) answer.resolve();
  await advance(500);
  const refused = { id: "s4", label: "Order s4", code: "OUTCOME_FAILED", reason: "Out of stock" };
  expect(info().rows).toEqual({
    ok: 9,
    failed: 1,
    unknown: 0,
    notSent: 0,
    list: [{ ...refused, status: "failed", appReason: "Out of stock" }],
  });
});

test("the standing comes with the receipt, also when the person declines", async () => {
  const policy = ({ action }) => (action.record === "b" ? { deny: "Not yours" } : "confirm");
  const { pay, executor } = shop({ policy });
  const ended = [];
  pay({ many: true });
  executor.onConfirm((request) => request.decline());
  executor.subscribe(({ call }) => call?.receipt && ended.push(call.rows.list));
  await executor.call("pay", { records: ["a", "b"] });
  expect(ended).toEqual([
    [
      {
        id: "b",
        label: "Order b",
        status: "failed",
        code: "PERMISSION_DENIED",
        reason: "Not yours",
        appReason: "Not yours",
      },
      { id: "a", label: "Order a", status: "notSent", code: "CONFIRMATION_DECLINED" },
    ],
  ]);
});

test("a call of many rows reports its progress, but not for every row", async () => {
  const { call, info } = bulk(500);
  const receipt = call();
  const seen = new Set();
  info().actor.subscribe(({ context }) => seen.add(context.progress));
  await receipt;
  expect([[...seen].at(-1), seen.size > 50, seen.size < 200]).toEqual([
    { done: 500, total: 500 },
    true,
    true,
  ]);
});

function importing() {
  const app = setUp();
  const run = app.declare("import", { kind: "write", run: never, timeout: 1_000 });
  const receipt = app.executor.call("import");
  const snapshot = () => app.executor.calls()[0].actor.getSnapshot();
  return {
    ...app,
    run,
    receipt,
    snapshot,
    progress: (...given) => run.mock.lastCall[1].progress(...given),
  };
}

test("progress renews the deadline of a run for as long as it advances", async () => {
  const { advance, progress, snapshot, receipt, run } = importing();
  for (const done of [1, 2, 3, 3]) {
    await advance(900);
    progress(done, 10);
  }
  expect(snapshot()).toMatchObject({
    value: { run: "running" },
    context: { progress: { done: 3, total: 10 } },
  });
  await advance(100);
  expect((await receipt).error.message).toContain("did not get past 3 of 10 within 1000 ms");
  expect(run).toHaveBeenCalledTimes(1);
});

test("another total begins a new phase, which renews the deadline", async () => {
  const { advance, progress, snapshot } = importing();
  for (const report of [
    [5_000, 5_000],
    [1, 20],
    [2, 20],
    [3, 20],
  ]) {
    await advance(900);
    progress(...report);
  }
  expect(snapshot()).toMatchObject({
    value: { run: "running" },
    context: { progress: { done: 3, total: 20 } },
  });
});

test("bad numbers, steps back and reports after the end change nothing", async () => {
  const { advance, progress, snapshot, errors } = importing();
  await settle();
  progress(5, 10);
  await advance(900);
  for (const bad of [[NaN, 10], [6], ["7", 10], [-1, 10], [6, 0], [Infinity, 10], [2, 10], [5, 10]])
    progress(...bad);
  await advance(100);
  progress(9, 10);
  expect([snapshot().value, snapshot().context.progress, errors]).toEqual([
    "failed",
    { done: 5, total: 10 },
    [],
  ]);
});

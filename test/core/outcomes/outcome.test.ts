import { expect, test } from "vitest";
import * as z from "zod";
import { deferred, never, settle, throwing } from "../../support/executor.ts";
import { now, outcomes, shop } from "../../support/shop.ts";

function paying(declared, options) {
  const app = shop(options);
  const { outcome, of } = outcomes();
  const run = app.pay({ outcome, ...declared });
  const call = (record, callOptions) => app.executor.call("pay", { record }, callOptions);
  return { ...app, outcome, of, run, call };
}

const updated = ({ changed }) => changed.records.updated.map(({ id }) => id);

test("a call succeeds only once its outcome resolves", async () => {
  const { call, of, executor, states } = paying();
  const receipt = call("a");
  expect(await now(receipt)).toBe("pending");
  expect(executor.calls()[0].actor.getSnapshot().value).toEqual({ diff: "awaitingOutcome" });
  of.a.resolve();
  expect(await receipt).toMatchObject({
    ok: true,
    outcome: "confirmed",
    expect: "The order is paid",
  });
  expect(states()).toEqual([
    "queued",
    "lookup",
    "validate",
    "policy",
    "run",
    "awaitExpect",
    "diff",
    "succeeded",
  ]);
});

test("outcome gets the arguments and the data as run returned it, and a promise stays out of the receipt", async () => {
  const { executor, declare } = shop();
  const saved = Promise.resolve();
  let seen;
  declare("save", {
    params: z.object({ n: z.number() }),
    run: () => ({ saved, id: 7 }),
    outcome: (context) => (seen = context).data.saved,
  });
  expect((await executor.call("save", { n: 1 })).data).toEqual({ id: 7 });
  expect([seen.args, seen.data.saved === saved, seen.signal.aborted]).toEqual([
    { n: 1 },
    true,
    false,
  ]);
});

test("calls wait side by side, and each reports only its own change", async () => {
  const { call, of, run } = paying();
  const receipts = [call("a"), call("b")];
  await settle();
  expect(run).toHaveBeenCalledTimes(2);
  of.b.resolve();
  of.a.resolve();
  expect((await Promise.all(receipts)).map(updated)).toEqual([["a"], ["b"]]);
});

test("a rejection gives its reason, and how the touched records stand now", async () => {
  const { call, of, change } = paying();
  const [first, second] = [call("a"), call("b"), call("c")];
  await settle();
  change("a", { paid: false });
  of.a.reject(new Error("The card was declined"));
  of.b.reject("No");
  expect(await first).toMatchObject({
    ran: true,
    error: { code: "OUTCOME_FAILED", message: expect.stringContaining("The card was declined") },
    changed: { observed: false },
  });
  expect(await first).not.toHaveProperty("outcome");
  expect(updated(await second)).toEqual(["b"]);
});

test.each([
  ["rejects", () => Promise.reject(new Error("Refused"))],
  ["throws", throwing("Refused")],
])(
  "an outcome that %s before the expectation holds ends the call with its reason",
  async (_, outcome) => {
    const { call } = paying({ run() {}, outcome });
    expect((await call("a")).error).toMatchObject({
      code: "OUTCOME_FAILED",
      message: expect.stringContaining("Refused"),
    });
  },
);

test("a confirmed outcome does not make up for an expectation that fails", async () => {
  const { call, advance } = paying({ run() {}, outcome: async () => {} });
  const receipt = call("a");
  await advance(2_000);
  expect((await receipt).error.code).toBe("EXPECTATION_FAILED");
});

test("outcome is not asked when the run throws", async () => {
  const { call, outcome } = paying({ run: throwing("Broken") });
  expect((await call("a")).error.code).toBe("EXECUTION_FAILED");
  expect(outcome).not.toHaveBeenCalled();
});

test("the wait ends at its own deadline, and aborts its signal", async () => {
  const { call, advance, outcome } = paying({}, { timeouts: { outcome: 500 } });
  const receipt = call("a");
  await advance(400);
  expect(await now(receipt)).toBe("pending");
  await advance(100);
  expect(await receipt).toMatchObject({ ran: true, error: { code: "OUTCOME_UNKNOWN" } });
  expect(updated(await receipt)).toEqual(["a"]);
  expect(outcome.mock.calls[0][0].signal.aborted).toBe(true);
});

test("the same row and arguments are unavailable until the outcome settles, even after the deadline", async () => {
  const { executor, of, run, advance } = paying({ params: z.object({ n: z.number().default(1) }) });
  const code = async (args) => (await now(executor.call("pay", args))).error?.code;
  expect(await code({ record: "a" })).toBeUndefined();
  const first = of.a;
  expect(await code({ record: "a", n: 1 })).toBe("ACTION_UNAVAILABLE");
  await advance(30_000);
  expect(await code({ record: "a" })).toBe("ACTION_UNAVAILABLE");
  expect([await code({ record: "a", n: 2 }), await code({ record: "b" })]).toEqual([
    undefined,
    undefined,
  ]);
  first.reject(new Error("No"));
  await settle();
  expect(await code({ record: "a" })).toBeUndefined();
  expect(run).toHaveBeenCalledTimes(4);
});

test("a flow goes on only once a step's outcome has resolved", async () => {
  const { executor, of, declare } = paying();
  const next = declare("next");
  executor.register({
    id: "flow",
    desc: "flow",
    steps: [{ action: "pay", args: { record: "a" } }, { action: "next" }],
  });
  const receipt = executor.call("flow");
  await settle();
  expect(next).not.toHaveBeenCalled();
  of.a.resolve();
  expect((await receipt).ok).toBe(true);
});

test.each([
  ["resolves", (answer) => answer.resolve(), true, '"The order is paid" holds'],
  ["rejects", (answer) => answer.reject(new Error("Declined")), false, "Declined"],
])("an outcome that %s after the deadline is a late result", async (_, settleIt, ok, text) => {
  const { call, of, advance, executor } = paying();
  const receipt = call("a", { callId: "pay-1" });
  await advance(30_000);
  const heard = [];
  executor.subscribe((event) => event.call?.late && heard.push(event.call.late));
  settleIt(of.a);
  await settle();
  const late = { ok, message: expect.stringContaining(text) };
  expect(heard).toEqual([late]);
  expect(executor.calls()[0]).toMatchObject({ late, receipt: await receipt });
  expect((await executor.call("read_page")).data.late).toEqual([
    { callId: "pay-1", action: "pay", record: "a", ...late },
  ]);
});

test("a cancel ends the wait at once, and the answer is a late result", async () => {
  const { call, of, executor } = paying();
  const stop = new AbortController();
  const receipt = call("a", { signal: stop.signal });
  await settle();
  stop.abort();
  expect(await receipt).toMatchObject({ ran: true, error: { code: "CANCELLED" } });
  of.a.resolve();
  await settle();
  expect(executor.calls()[0].late.ok).toBe(true);
});

test("a timely answer leaves no late result", async () => {
  const { call, executor } = paying({ outcome: async () => {} });
  await call("a");
  await settle();
  expect(executor.calls()[0]).not.toHaveProperty("late");
  expect((await executor.call("read_page")).data).not.toHaveProperty("late");
});

async function timedOut(declared, options) {
  const app = shop(options);
  const running = deferred();
  app.pay({ run: () => running.promise, timeout: 100, ...declared });
  const receipt = app.executor.call("pay", { record: "a" });
  await app.advance(100);
  expect((await receipt).error.code).toBe("EXECUTION_TIMEOUT");
  const late = () => app.executor.calls().find(({ actionId }) => actionId === "pay")?.late;
  return { ...app, running, late };
}

test("a run that finishes late is a success only once its expectation is seen", async () => {
  const { running, late, change, advance } = await timedOut();
  running.resolve();
  await advance(500);
  expect(late()).toBeUndefined();
  change("a", { paid: true });
  await advance(100);
  expect(late().ok).toBe(true);
});

test("a run that finishes late without the promised state is a late failure", async () => {
  const { running, late, advance } = await timedOut();
  running.resolve();
  await advance(2_000);
  expect(late()).toEqual({ ok: false, message: expect.stringContaining("was not seen to hold") });
});

test("a run that finishes late still waits for its outcome", async () => {
  const { outcome, of } = outcomes();
  const { running, late, change } = await timedOut({ outcome });
  change("a", { paid: true });
  running.resolve();
  await settle();
  expect(late()).toBeUndefined();
  of.a.reject(new Error("Declined"));
  await settle();
  expect(late().ok).toBe(false);
});

test("a request that the time-out aborted gives no late result, since it may have arrived", async () => {
  const run = (_, { signal }) =>
    new Promise((_resolve, reject) =>
      signal.addEventListener("abort", () => reject(signal.reason)),
    );
  const { late, advance } = await timedOut({ run });
  await advance(5_000);
  expect(late()).toBeUndefined();
});

test("a late result brings its call back into the history", async () => {
  const { running, late, executor } = await timedOut({}, { limits: { history: 1 } });
  await executor.call("read_page");
  running.reject(new Error("Declined"));
  await settle();
  expect(late().ok).toBe(false);
});

test("a late result is masked", async () => {
  const { executor, declare, advance } = shop();
  const answer = deferred();
  declare("send", {
    params: z.object({ pin: z.string() }),
    sensitive: ["pin"],
    outcome: () => answer.promise,
  });
  void executor.call("send", { pin: "hunter2" });
  await advance(30_000);
  answer.reject(new Error("hunter2 is wrong"));
  await settle();
  expect(executor.calls()[0].late.message).toContain("[masked] is wrong");
});

test("dispose ends a pending outcome", async () => {
  const { call, executor } = paying({ outcome: never });
  const receipt = call("a");
  await settle();
  executor.dispose();
  expect((await receipt).error.code).toBe("CANCELLED");
});

test("a confirmed change that the page has taken back is no success", async () => {
  const { call, of, change, advance } = paying();
  const receipt = call("a");
  await settle();
  change("a", { paid: false });
  of.a.resolve();
  await advance(2_000);
  expect(await receipt).toMatchObject({
    error: { code: "EXPECTATION_FAILED" },
    changed: { observed: false },
  });
});

test("a field that only marked the wait may go back, and one that the server stamped is reported", async () => {
  const app = paying({
    run: ({ record }) => app.change(record, { paid: true, note: "Saving" }),
    undo: { run: () => app.change("a", { paid: false }) },
  });
  const receipt = app.call("a");
  await settle();
  app.change("a", { note: "" });
  app.of.a.resolve();
  expect(await receipt).toMatchObject({
    ok: true,
    changed: { records: { updated: [{ id: "a", fields: ["paid"] }] } },
  });
  expect((await app.executor.undo((await receipt).undo)).ok).toBe(true);
});

test.each([
  ["a later call has changed its record back", ({ executor }) => executor.call("reset")],
  ["its record is out of view", ({ orders }) => orders.clear()],
])("a confirmed call succeeds although %s", async (_, meanwhile) => {
  const app = paying();
  app.declare("reset", { kind: "write", run: () => app.change("a", { paid: false }) });
  const receipt = app.call("a");
  await settle();
  await meanwhile(app);
  app.of.a.resolve();
  expect((await receipt).ok).toBe(true);
  expect(updated(await receipt)).toEqual(["a"]);
});

test("a job that outlasts the expectation says that it is pending, and gives a late result", async () => {
  const { call, of, change, advance, executor } = paying({ run() {} });
  const receipt = call("a");
  await advance(2_000);
  expect((await receipt).warnings).toEqual([expect.stringContaining("still pending")]);
  change("a", { paid: true });
  of.a.resolve();
  await settle();
  expect(executor.calls()[0].late.ok).toBe(true);
});

test("an outcome that returns nothing is warned of", async () => {
  const { call } = paying({ outcome: ({ data }) => data?.savd });
  expect((await call("a")).warnings).toEqual([expect.stringContaining("returned nothing")]);
});

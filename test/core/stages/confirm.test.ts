import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { settle, setUp, throwing } from "../../support/executor.js";
import { refused, row, succeeded, unavailable } from "../../support/receipts.js";

const params = z.object({ amount: z.number().max(500) });
const paid = (amount, rest) => succeeded("pay", { data: amount, ...rest });
const denied = (why) => refused("pay", "PERMISSION_DENIED", `Denied: ${why}.`);
const declined = (cause = "The person declined.") => refused("pay", "CONFIRMATION_DECLINED", cause);

function bank(fields, options) {
  const app = setUp(options);
  const run = app.declare("pay", {
    params,
    confirm: "always",
    run: ({ amount }) => amount,
    ...fields,
  });
  return { ...app, run, pay: (args = { amount: 100 }) => app.executor.call("pay", args) };
}

async function openPrompt(app, args) {
  const requests = app.prompts();
  const call = app.pay(args);
  await settle();
  return { call, requests, request: requests[0] };
}

test("with nothing to ask, the call is denied at once", async () => {
  expect(await bank().pay()).toEqual(
    denied(
      "the action needs a person's approval, and nothing on the page can ask (render <ConfirmPrompt /> or call executor.onConfirm)",
    ),
  );
});

test("of two calls, the approved one runs and the declined one does not", async () => {
  const app = bank({ summary: ({ amount }) => `Pay $${amount}` });
  const { call, requests } = await openPrompt(app);
  const second = app.pay({ amount: 200 });
  expect(requests).toMatchObject([
    { callId: "call-1", action: { id: "pay" }, args: { amount: 100 }, summary: "Pay $100" },
  ]);
  requests[0].approve();
  await settle();
  requests[0].approve();
  requests[1].decline("Too much");
  expect([await call, await second]).toEqual([
    paid(100),
    declined("The person declined: Too much."),
  ]);
  expect(app.run).toHaveBeenCalledOnce();
});

test("an edit reaches the policy, the run and the receipt, and is never stale", async () => {
  const seen = [];
  const policy = ({ args }) => (seen.push(args.amount), "confirm");
  const { call, requests } = await openPrompt(
    bank({ summary: ({ amount }) => `Pay $${amount}` }, { policy }),
  );
  requests[0].approve({ args: { amount: 10 } });
  expect(await call).toEqual(paid(10, { args: { amount: 10 } }));
  expect([seen, requests.length]).toEqual([[100, 10], 1]);
});

test("the policy may deny an edit", async () => {
  const policy = ({ args }) => (args.amount > 100 ? { deny: "Over budget" } : "allow");
  const { call, request } = await openPrompt(bank({}, { policy }));
  request.approve({ args: { amount: 400 } });
  expect(await call).toEqual({ ...denied("Over budget"), args: { amount: 400 } });
});

test("an invalid edit keeps the prompt open with the problem", async () => {
  const { call, requests } = await openPrompt(bank());
  requests[0].approve({ args: { amount: 900 } });
  await settle();
  expect(requests.map(({ problem, signal }) => [problem, signal.aborted])).toEqual([
    [undefined, false],
    ["amount: Too big: expected number to be <=500", false],
  ]);
  requests[1].approve({ args: { amount: 100 } });
  expect(await call).toEqual(paid(100));
});

test("a handler that repeats an invalid edit for ever still ends the call", async () => {
  const { executor, pay } = bank();
  executor.onConfirm((request) => request.approve({ args: "[]" }));
  expect(await pay()).toEqual(
    refused("pay", "INVALID_PARAMS", "The arguments must be an object, not an array."),
  );
});

test.each([
  ["approves", () => undefined],
  ["edits another argument", (args) => ({ args: { ...args, note: "rent" } })],
])("when the person %s, the default that runs is the one they saw", async (_, answer) => {
  let balance = 10;
  const withDefault = z.object({
    amount: z.number().default(() => balance),
    note: z.string().optional(),
  });
  const { call, request } = await openPrompt(bank({ params: withDefault }), {});
  expect(request.args).toEqual({ amount: 10 });
  balance = 9_000;
  request.approve(answer(request.args));
  expect(await call).toEqual(paid(10, answer({ amount: 10 })));
});

test("an unanswered prompt times out and closes, and a late answer does nothing", async () => {
  const app = bank();
  const { call, request } = await openPrompt(app);
  await app.advance(119_999);
  expect(request.signal.aborted).toBe(false);
  await app.advance(1);
  request.approve();
  await settle();
  expect(await call).toEqual(
    refused("pay", "CONFIRMATION_TIMEOUT", "Nobody answered the prompt within 120000 ms."),
  );
  expect([request.signal.aborted, app.run.mock.calls]).toEqual([true, []]);
});

describe("under an open prompt", () => {
  const action = row("pay", "o1");
  const stale = (cause) => refused(action, "APPROVAL_STALE", cause);

  test.each([
    [
      "the record changes",
      ({ order }) => order.lines.push("tea"),
      stale("The record changed after the person saw it."),
    ],
    [
      "the summary changes",
      ({ order }) => (order.payee = "Bo"),
      stale('The person approved "Pay Al", but that has become "Pay Bo".'),
    ],
    [
      "the action turns unavailable",
      ({ order }) => (order.closed = true),
      unavailable(action, "Closed"),
    ],
    ["the policy turns", ({ order }) => (order.frozen = true), { ...denied("Frozen"), action }],
    [
      "the action goes",
      ({ run }) => run.unregister(),
      refused(action, "ACTION_NOT_FOUND", 'There is no action "pay".'),
    ],
    [
      "another owner takes the id",
      ({ run, declare }) => (run.unregister(), declare("pay", { record: "o1" })),
      stale("The action was replaced by another with the same id while the call waited."),
    ],
  ])("%s, so the approval runs nothing", async (_, change, receipt) => {
    const order = { id: "o1", lines: ["milk"], payee: "Al" };
    const app = bank(
      {
        record: "o1",
        summary: () => `Pay ${order.payee}`,
        available: () => !order.closed || "Closed",
      },
      { policy: () => (order.frozen ? { deny: "Frozen" } : "allow") },
    );
    app.executor.exposeRecords(() => [order], { fields: ({ lines }) => ({ lines }) });
    const { call, request } = await openPrompt(app, { record: "o1", amount: 1 });
    change({ ...app, order });
    request.approve();
    expect(await call).toEqual(receipt);
    expect(app.run).not.toHaveBeenCalled();
  });

  test("an edit cannot name another row", async () => {
    const app = bank({ record: "o1" });
    const other = app.declare("pay", { record: "o2" });
    const { requests } = await openPrompt(app, { record: "o1", amount: 1 });
    requests[0].approve({ args: { record: "o2", amount: 1 } });
    await settle();
    expect(requests[1].problem).toBe(
      "record: the row cannot be changed. Decline this call instead",
    );
    expect([app.run.mock.calls, other.mock.calls]).toEqual([[], []]);
  });
});

test.each([
  ["once", true, "allow", 1],
  ["once", false, "allow", 2],
  ["once", true, "confirm", 2],
  ["always", true, "allow", 2],
])(
  "confirm %j with remember %j under policy %j asks %i times in two calls",
  async (confirm, remember, decision, times) => {
    const { executor, pay } = bank({ confirm }, { policy: () => decision });
    const handler = vi.fn((request) => request.approve({ remember }));
    executor.onConfirm(handler);
    expect([await pay(), await pay()]).toEqual([paid(100), paid(100)]);
    expect(handler).toHaveBeenCalledTimes(times);
  },
);

test("a stale approval is not remembered", async () => {
  let version = 0;
  const { executor, pay, run } = bank({ confirm: "once", summary: () => `Version ${version}` });
  executor.onConfirm((request) =>
    version++ ? request.decline() : request.approve({ remember: true }),
  );
  await pay();
  expect(await pay()).toEqual(declined());
  expect(run).not.toHaveBeenCalled();
});

test("the handler added last answers, and hands an open prompt back when it leaves", async () => {
  const { executor, pay } = bank();
  const asked = [];
  executor.onConfirm((request) => (asked.push("first"), request.decline()));
  const leave = executor.onConfirm(() => asked.push("last"));
  const call = pay();
  await settle();
  leave();
  expect([await call, asked]).toEqual([declined(), ["last", "first"]]);
});

test.each([throwing("no dialog"), () => Promise.reject(new Error("no dialog"))])(
  "a handler that fails denies (%#)",
  async (handler) => {
    const { executor, pay } = bank();
    executor.onConfirm(handler);
    expect(await pay()).toEqual(denied("the confirmation handler threw: no dialog"));
  },
);

test("a summary that throws denies", async () => {
  const { call } = await openPrompt(bank({ summary: throwing("no price") }));
  expect(await call).toEqual(denied("the prompt's summary or record could not be read (no price)"));
});

test("leave that was remembered for one caller is none for another", async () => {
  const { executor, declare } = setUp();
  const asked = [];
  declare("archive", { confirm: "once" });
  executor.onConfirm((request) => {
    asked.push(request.caller);
    request.approve({ remember: true });
  });
  for (const caller of ["assistant", "assistant", "webmcp"])
    await executor.call("archive", {}, { caller });
  expect(asked).toEqual(["assistant", "webmcp"]);
});

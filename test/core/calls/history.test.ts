import { expect, test } from "vitest";
import * as z from "zod";
import { never, settle, setUp } from "../../support/executor.js";
import { refused, succeeded } from "../../support/receipts.js";

function payments(options) {
  const app = setUp(options);
  const params = z.object({ a: z.number(), b: z.number() });
  const pay = (args, more) => app.executor.call("pay", args, { callId: "k", ...more });
  return { ...app, pay, run: app.declare("pay", { params }) };
}

test("a repeated callId gets the first receipt, live or finished, and runs nothing", async () => {
  const { pay, run, executor } = payments();
  const receipts = await Promise.all([pay({ a: 1, b: 2 }), pay('{"b":2,"a":1}')]);
  expect([...receipts, await pay({ a: 1, b: 2 })]).toEqual(Array(3).fill(succeeded("pay")));
  expect(run.mock.calls).toEqual([
    [
      { a: 1, b: 2 },
      { callId: "k", progress: expect.any(Function), signal: expect.any(AbortSignal) },
    ],
  ]);
  expect(executor.calls()).toHaveLength(1);
});

test("a callId with other arguments or another action conflicts, and the first claim stands", async () => {
  const { pay, run, executor } = payments();
  await pay({ a: 1, b: 2 });
  expect(await pay({ a: 9, b: 2 })).toEqual(
    refused(
      { id: "pay" },
      "CALL_ID_CONFLICT",
      "This callId was already used with other arguments.",
    ),
  );
  expect(await executor.call("read_page", {}, { callId: "k" })).toEqual(
    refused({ id: "read_page" }, "CALL_ID_CONFLICT", 'This callId was already used for "pay".'),
  );
  expect(await pay({ a: 1, b: 2 })).toEqual(succeeded("pay"));
  expect(run).toHaveBeenCalledOnce();
});

test("each caller has callIds of its own", async () => {
  const { pay, run } = payments();
  await pay({ a: 1, b: 2 });
  expect(await pay({ a: 1, b: 2 }, { caller: "assistant" })).toEqual(succeeded("pay"));
  expect(run).toHaveBeenCalledTimes(2);
});

test("a callId is remembered after its call has left the history", async () => {
  const { pay, run, executor } = payments();
  const first = await pay({ a: 1, b: 2 });
  for (let i = 0; i < 150; i++) await executor.call("read_page", {}, { callId: `read-${i}` });
  expect(executor.calls().some(({ callId }) => callId === "k")).toBe(false);
  expect(await pay({ a: 1, b: 2 })).toBe(first);
  expect((await pay({ a: 2, b: 1 })).error.code).toBe("CALL_ID_CONFLICT");
  expect(run).toHaveBeenCalledOnce();
});

test("past limits.callIds, the oldest finished callId is forgotten", async () => {
  const { pay, run } = payments({ limits: { callIds: 2 } });
  for (const callId of ["k", "l", "m", "l", "m", "k", "m", "l"])
    await pay({ a: 1, b: 2 }, { callId });
  expect(run.mock.calls.map(([, { callId }]) => callId)).toEqual(["k", "l", "m", "k", "l"]);
});

test.each([0, -0, false, Number.NaN, 0n, 7])(
  "the callId %s counts like any other",
  async (callId) => {
    const { pay, run } = payments();
    await pay({ a: 1, b: 2 }, { callId });
    await pay({ a: 1, b: 2 }, { callId });
    expect(run).toHaveBeenCalledOnce();
  },
);

test.each([undefined, null, ""])("the callId %j means that there is none", async (callId) => {
  const { pay, run } = payments();
  await pay({ a: 1, b: 2 }, { callId });
  await pay({ a: 1, b: 2 }, { callId });
  expect(run).toHaveBeenCalledTimes(2);
});

test("live calls are kept whatever the limit, with the time of each state", async () => {
  const { executor, declare, advance } = setUp({ limits: { history: 0 } });
  declare("hang", { run: never });
  await advance(50);
  void executor.call("hang");
  await settle();
  expect(executor.calls().map(({ timeline }) => timeline)).toEqual([
    ["queued", "lookup", "validate", "policy", "run"].map((state) => ({ state, at: 50 })),
  ]);
});

import { createTestAgent } from "surehand/testing";
import { afterEach, expect, test, vi } from "vitest";
import * as z from "zod";
import { never } from "../support/executor.ts";
import { failedAfterRun, refused, succeeded } from "../support/receipts.ts";

afterEach(() => void vi.useRealTimers());

function withAction(fields = {}, options = {}) {
  const agent = createTestAgent(options);
  const run = vi.fn(fields.run ?? (() => {}));
  agent.executor.register({ id: "pay", desc: "pay", kind: "read", ...fields, run });
  const endedAt = () => agent.executor.calls().at(-1).timeline.at(-1).at;
  return { agent, run, endedAt };
}

const ASKS = { confirm: "always", params: z.object({ amount: z.number().default(100) }) };
const ADMITTED = ["queued", "lookup", "validate", "policy"];

test("a hung run times out at its deadline, with every timer of the runner faked", async () => {
  vi.useFakeTimers();
  const { agent, endedAt } = withAction({ run: never });
  expect(await agent.call("pay")).toEqual(
    failedAfterRun("pay", "EXECUTION_TIMEOUT", "The action did not finish within 30000 ms."),
  );
  expect(agent.lastCall().states()).toEqual([...ADMITTED, "run", "diff", "failed"]);
  expect(endedAt()).toBe(30_000);
});

test("a long chain of promises is not taken for a hang", async () => {
  const run = async () => {
    for (let link = 0; link < 1_000; link++) await Promise.resolve();
  };
  const { agent, endedAt } = withAction({ run });
  expect([await agent.call("pay"), endedAt()]).toEqual([succeeded("pay"), 0]);
});

test("advance fires the timers that other timers set, and goes no further", async () => {
  const check = vi.fn(() => false);
  const { agent } = withAction({ expect: { desc: "Paid", check } });
  const call = await agent.start("pay");
  await agent.advance(1_999);
  expect([check.mock.calls.length, call.states().at(-1)]).toEqual([20, "awaitExpect"]);
  await agent.advance(1);
  expect(call.states().at(-1)).toBe("failed");
});

test("sleep takes simulated time", async () => {
  const { agent, endedAt } = withAction({
    run: () => agent.sleep(700).then(() => agent.sleep(50)),
  });
  expect([await agent.call("pay"), endedAt()]).toEqual([succeeded("pay"), 750]);
});

test.each(["advanceTimersByTime", "advanceTimersByTimeAsync"])(
  "%s moves the app's own timers along",
  async (method) => {
    vi.useFakeTimers();
    const wait = () => new Promise((resolve) => setTimeout(resolve, 500));
    const { agent, endedAt } = withAction(
      { run: () => wait().then(wait) },
      { advanceTimers: vi[method] },
    );
    expect([await agent.call("pay"), endedAt()]).toEqual([succeeded("pay"), 1_000]);
  },
);

test("until stops in a sub-state, and before a scripted answer", async () => {
  const { agent, run } = withAction({ ...ASKS, expect: { desc: "Paid", check: () => false } });
  agent.answer("approve");
  const call = await agent.start("pay");
  await call.until("confirm");
  expect(run).not.toHaveBeenCalled();
  await call.until("awaitExpect.watching");
  expect(call.states().slice(4)).toEqual(["confirm", ...ADMITTED.slice(1), "run", "awaitExpect"]);
});

test("until takes states that passed in one turn, but only in their order", async () => {
  const call = await withAction().agent.start("pay");
  await call.until("policy");
  await call.until("diff");
  await expect(call.until("run")).rejects.toThrow('"pay" had passed "run" before "diff".');
});

test("until says how a call ended that never got there", async () => {
  const { agent } = withAction({}, { policy: () => ({ deny: "No" }) });
  const call = await agent.start("pay");
  await expect(call.until("run")).rejects.toThrow(
    '"pay" ended without reaching "run". It went queued → lookup → validate → policy → failed. PERMISSION_DENIED: Denied: No.',
  );
  await expect(call.until("runn")).rejects.toThrow('The call machine has no state "runn".');
});

test("a call whose actor is stopped reaches failed", async () => {
  const { agent } = withAction({ run: never });
  const call = await agent.start("pay");
  agent.executor.calls()[0].actor.stop();
  await expect(call.until("failed")).resolves.toBeUndefined();
});

test("each prompt takes the next answer", async () => {
  const { agent, run } = withAction(ASKS);
  const edit = { approve: { args: { amount: 10 } } };
  agent.answer("decline", { decline: "Too much" }, "ignore", edit, "approve");
  expect(await Promise.all(Array.from({ length: 5 }, () => agent.call("pay")))).toEqual([
    refused("pay", "CONFIRMATION_DECLINED", "The person declined."),
    refused("pay", "CONFIRMATION_DECLINED", "The person declined: Too much."),
    refused("pay", "CONFIRMATION_TIMEOUT", "Nobody answered the prompt within 120000 ms."),
    succeeded("pay", { args: { amount: 10 } }),
    succeeded("pay"),
  ]);
  expect(run.mock.calls.map(([args]) => args)).toEqual([{ amount: 10 }, { amount: 100 }]);
});

test("an approval can be remembered", async () => {
  const { agent } = withAction({ confirm: "once" });
  agent.answer({ approve: { remember: true } });
  await agent.call("pay");
  expect(await agent.call("pay")).toEqual(succeeded("pay"));
});

test("an unscripted prompt fails the test, and can still be answered", async () => {
  const { agent } = withAction(ASKS);
  await expect(agent.call("pay")).rejects.toThrow(
    '"pay" asks for confirmation, and no answer is scripted.',
  );
  agent.answer({ approve: { args: { amount: "lots" } } });
  await expect(agent.lastCall().finish()).rejects.toThrow("again, after an invalid edit (amount");
  agent.answer("approve");
  expect(await agent.lastCall().finish()).toEqual(succeeded("pay"));
});

test("the app's own handler needs no script", async () => {
  const { agent } = withAction(ASKS);
  agent.executor.onConfirm((request) => request.approve());
  expect(await agent.call("pay")).toEqual(succeeded("pay"));
});

test("a flow's steps are answered, and the last call is the flow", async () => {
  const { agent, run } = withAction(ASKS);
  const steps = [{ action: "pay" }, { action: "pay" }];
  agent.executor.register({ id: "twice", desc: "twice", steps });
  agent.answer("approve", "decline");
  void agent.executor.call("twice");
  expect((await agent.lastCall().finish()).steps).toEqual([
    { action: "pay", ok: true, ran: true },
    { action: "pay", ok: false, ran: false },
  ]);
  expect(agent.lastCall().states()).toEqual([...ADMITTED, "run", "diff", "failed"]);
  expect(run).toHaveBeenCalledOnce();
});

test("a repeated callId gives the first call", async () => {
  const { agent } = withAction();
  const first = await agent.start("pay", {}, { callId: "a" });
  expect(await agent.start("pay", {}, { callId: "a" })).toBe(first);
});

test("a model gets its receipt as a slow policy has screened it", async () => {
  const policy = ({ action }) =>
    agent.sleep(100).then(() => (action.id === "pay" ? "allow" : { deny: "No" }));
  const agent = createTestAgent({ policy });
  let balance = 0;
  agent.executor.exposeState("balance", () => balance);
  agent.executor.register({ id: "pay", desc: "Pay.", run: () => ++balance });
  const receipt = await agent.call("pay", {}, { caller: "assistant" });
  expect(receipt).toMatchObject({ ok: true, withheld: expect.any(String) });
  expect(receipt.changed.state).toBeUndefined();
  expect(await agent.lastCall().finish()).toBe(receipt);
});

test("a call is followed when no history is kept", async () => {
  const { agent } = withAction({}, { limits: { history: 0 } });
  expect(await agent.call("pay")).toEqual(succeeded("pay"));
});

test("a loop of zero timers is an error, not a hang", async () => {
  const spin = () => agent.sleep(0).then(() => void spin());
  const { agent } = withAction();
  void spin();
  await expect(agent.advance(1)).rejects.toThrow("keeps setting a timer of 0 ms");
});

test.each(["yes", undefined, {}, { approve: true }, { approve: { amount: 1 } }, { decline: 1 }])(
  "%j is no answer",
  (answer) => expect(() => createTestAgent().answer(answer)).toThrow('An answer is "approve"'),
);

test.each([-1, NaN, Infinity, "5"])("%s is no time", async (time) => {
  const { advance, sleep } = createTestAgent();
  await expect(advance(time)).rejects.toThrow("must be a number from 0");
  await expect(sleep(time)).rejects.toThrow("must be a number from 0");
});

test("there is no last call before the first", () => {
  expect(createTestAgent().lastCall).toThrow("No call has been made");
});

test("a test can stop at a pending outcome, and let its deadline pass", async () => {
  const agent = createTestAgent();
  agent.executor.register({
    id: "save",
    desc: "Save.",
    run() {},
    outcome: () => agent.sleep(40_000),
  });
  const call = await agent.start("save");
  await call.until("diff.awaitingOutcome");
  expect((await call.finish()).error.code).toBe("OUTCOME_UNKNOWN");
  await agent.advance(10_000);
  expect(agent.executor.calls()[0].late.ok).toBe(true);
});

test("a handoff waits, with no scripted answer, for the test to do what the person would", async () => {
  const agent = createTestAgent();
  let isSignedIn = false;
  const expected = { desc: "Signed in", check: () => isSignedIn };
  agent.executor.register({
    id: "sign_in",
    desc: "Sign in.",
    handoff: "Sign in",
    expect: expected,
  });
  const call = await agent.start("sign_in");
  await call.until("run.handingOff");
  await agent.advance(1_000);
  isSignedIn = true;
  expect((await call.finish()).ok).toBe(true);
});

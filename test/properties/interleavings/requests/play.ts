import { settle } from "../browser.ts";
import { createApp } from "./app.ts";
import { faultsOf } from "./referee.ts";

// Five calls may each wait for the one before, and then be watched for ten seconds.
const LONGEST_MS = 60_000;
const UNDO_WAIT_MS = 1_500;

/** Passes time, timer by timer. */
async function wait(clock, ms) {
  const end = clock.now() + ms;
  await settle();
  while (clock.now() < end) {
    clock.increment(Math.min(end, ...clock.timers.values()) - clock.now());
    await settle();
  }
}

const undoable = ({ receipt, late }) => receipt?.undo ?? late?.undo;

/** An undo that finds nothing to undo, even after a wait, is played as a call. */
async function start({ executor, calls, clock, setup }, { kind, row, behaviour }) {
  const callId = `t${calls.size + 1}`;
  if (kind === "undo" && setup.check === "sets" && ![...calls.values()].some(undoable))
    await wait(clock, UNDO_WAIT_MS);
  const original = kind === "undo" && [...calls.values()].findLast(undoable);
  calls.set(callId, { callId, behaviour, original });
  if (original) void executor.undo(original.callId, { callId });
  else void executor.call("save", { record: row, version: `${row} by ${callId}` }, { callId });
}

/** Plays a scenario to its end. With `options`, the test of the referee blinds the executor. */
export async function play({ setup, steps }, options = {}) {
  const app = createApp(setup, options);
  const { executor, clock } = app;
  executor.subscribe(({ call: { callId, receipt, late } = {} }) => {
    const call = app.calls.get(callId);
    if (receipt) Object.assign(call, { receipt, late, judgedAt: app.tick() });
  });

  const { fetch } = globalThis;
  globalThis.fetch = app.serve;
  try {
    for (const step of steps) {
      await start(app, step);
      await wait(clock, step.wait);
    }
    await wait(clock, LONGEST_MS);
    const calls = [...app.calls.values()];
    return { faults: [...faultsOf(app)], calls, receipts: calls.flatMap((it) => it.receipt ?? []) };
  } finally {
    executor.dispose();
    globalThis.fetch = fetch;
    // Nothing above reaches the event loop, which the test runner needs for its messages.
    await new Promise((resolve) => setImmediate(resolve));
  }
}

import { expect, test } from "vitest";
import { createActor, SimulatedClock } from "xstate";
import { adminRefreshMachine } from "../../machines/adminRefresh.ts";
import { adminSaveMachine } from "../../machines/adminSave.ts";

test.for([
  [["save.sent", "save.accepted"], "accepted"],
  [["save.sent", "save.failed"], "failed"],
  [["save.failed"], "failed"],
  [["watch.stopped"], "unanswered"],
  [["save.sent"], "unanswered"],
  [[], "unanswered"],
])("within two minutes of %j, an undoable save is %s", ([types, end]) => {
  const clock = new SimulatedClock();
  const actor = createActor(adminSaveMachine, { clock }).start();
  for (const type of types) actor.send({ type });
  clock.increment(120_000);
  expect(actor.getSnapshot().value).toBe(end);
});

test("each write waits ten seconds for a save, however old that is", () => {
  const clock = new SimulatedClock();
  const actor = createActor(adminSaveMachine, { clock }).start();
  const isWaitingAfter = (ms) => {
    clock.increment(ms);
    return actor.getSnapshot().matches({ pending: { agent: "waiting" } });
  };
  expect(isWaitingAfter(20_000)).toBe(false);
  actor.send({ type: "write.waiting" });
  expect(isWaitingAfter(9_000)).toBe(true);
  actor.send({ type: "write.waiting" });
  expect([isWaitingAfter(9_999), isWaitingAfter(1)]).toEqual([true, false]);
});

function startRefresh() {
  const clock = new SimulatedClock();
  let refetches = 0;
  const machine = adminRefreshMachine.provide({ actions: { refetch: () => refetches++ } });
  const actor = createActor(machine, { clock }).start();
  const write = (...ends) => {
    ends.forEach(() => actor.send({ type: "write.started" }));
    return ends.map((ran) => {
      actor.send({ type: "write.ended", ran });
      return refetches;
    });
  };
  return { clock, write, state: () => actor.getSnapshot().value };
}

test("the screen is refreshed once, after the last write, and only if one of them ran", () => {
  const { write } = startRefresh();
  expect(write(false, false)).toEqual([0, 0]);
  expect(write(true, true, false)).toEqual([0, 0, 1]);
  expect(write(false)).toEqual([1]);
});

test("each refresh holds later calls up for two seconds at most", () => {
  const { write, clock, state } = startRefresh();
  write(true);
  clock.increment(1_500);
  expect(write(true)).toEqual([2]);
  clock.increment(1_999);
  expect(state()).toBe("refreshing");
  clock.increment(1);
  expect(state()).toBe("idle");
});

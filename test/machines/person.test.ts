import { describe, expect, test } from "vitest";
import { createActor, SimulatedClock } from "xstate";
import { arrivalMachine } from "../../machines/arrival.ts";
import { focusMachine } from "../../machines/focus.ts";
import { gestureMachine } from "../../machines/gesture.ts";
import { saveMachine } from "../../machines/save.ts";
import { explore } from "./explore.ts";

/** Plays events, given by their type or whole, and waits, given in milliseconds. */
function play(machine, steps) {
  const clock = new SimulatedClock();
  const actor = createActor(machine, { clock }).start();
  for (const step of steps) {
    if (typeof step === "number") clock.increment(step);
    else actor.send(typeof step === "string" ? { type: step } : step);
  }
  return actor.getSnapshot().value;
}

const taken = (facts = {}) => ({ type: "script.tookFocus", ...facts });

test.each([arrivalMachine, focusMachine, gestureMachine, saveMachine])(
  "every state of $id is entered, and every transition is taken",
  (machine) => {
    const named = machine.events.filter((type) => !type.startsWith("xstate."));
    const graph = explore(machine, {
      events: [...named.map((type) => ({ type })), taken({ answersKey: true })],
      distinguish: () => null,
      memory: null,
      witness: () => null,
    });
    expect(graph.uncovered()).toEqual([]);
  },
);

test.each([
  [["person.acted", 299], "reacting"],
  [["person.acted", 300], "idle"],
  [["person.acted", 200, "person.acted", 200], "reacting"],
  [["pointer.pressed", 60_000, "gesture.interrupted"], "dragging"],
])("after %j, the person's gesture is %s", (steps, state) => {
  expect(play(gestureMachine, steps)).toBe(state);
});

describe("the person's field", () => {
  test.each([
    [["calls.ended", 2_999], true],
    [["calls.ended", 3_000], false],
    [["calls.ended", 2_000, "call.started", 60_000], true],
  ])("is guarded after %j: %s", (steps, isGuarded) => {
    expect(play(focusMachine, ["call.started", ...steps]).guard !== "off").toBe(isGuarded);
  });

  test.each([
    ["for no reason", [taken()], "unwanted"],
    ["in answer to their key", [taken({ answersKey: true })], "granted"],
    ["after their Enter", ["person.finished", taken()], "granted"],
    ["once they have typed on", ["person.finished", "person.typed", taken()], "unwanted"],
    ["into a call's dialog", ["person.finished", taken({ isIntoEarlierDialog: true })], "due"],
  ])("may or may not lose the focus %s", (_, steps, move) => {
    expect(play(focusMachine, ["call.started", ...steps]).guard.guarding.move).toBe(move);
  });
});

test.each([
  [[150, "page.idle"], "rested"],
  [[100, "request.sent", 100], { watching: "busy" }],
  [["request.sent", 2_000], "rested"],
])("after %j, a page that was quiet is %j", (steps, state) => {
  expect(play(arrivalMachine, ["page.shown", "page.idle", ...steps])).toEqual(state);
});

test.each([
  [[16, 10_000], { watch: "late", server: "silent" }],
  [[16, 10_000, 120_000], { watch: "over" }],
  [["message.error", "message.success"], { page: "objecting" }],
  [["message.error", "server.refused", "save.retried"], { page: "silent", server: "refused" }],
])("after %j, a save is %j", (steps, state) => {
  expect(play(saveMachine, steps)).toMatchObject(state);
});

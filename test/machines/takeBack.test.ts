import { expect, test } from "vitest";
import { createActor, SimulatedClock } from "xstate";
import { hasExpired, takeBackMachine } from "../../machines/takeBack.ts";
import { DEFAULT_TIMEOUTS } from "../../machines/timeouts.ts";
import { brokenRules, explore, isTimer, statesWithoutDeadline } from "./explore.ts";

const input = { timeouts: DEFAULT_TIMEOUTS };

const graph = explore(takeBackMachine, {
  input,
  events: ["person.touched", "person.operated", "calls.expired"].map((type) => ({ type })),
  distinguish: () => null,
  memory: {},
  witness: (_, { event: { type, delay }, effects }) => ({ last: delay ?? type, effects }),
});

test("every state is entered, and every transition is taken", () => {
  expect(graph.uncovered()).toEqual([]);
});

test("the person counts as away again after each gesture", () => {
  expect(statesWithoutDeadline(graph)).toEqual(["watching.page.polling + watching.person.away"]);
});

test("every rule holds on every path", () => {
  const rules = {
    "the page is looked at on every poll": ({ memory }) =>
      memory.last !== "poll" || memory.effects.includes("look"),
    "the watch polls until it ends, and can always end": ({ state, moves }) =>
      state === "done" ||
      (moves.some(({ event }) => isTimer(event) && event.delay === "poll") &&
        moves.some((move) => move.state === "done")),
  };
  expect(brokenRules(graph, rules)).toEqual({});
});

test.each([
  ["a key", { 0: "touched" }, 350],
  ["a second key", { 0: "touched", 300: "touched" }, 650],
  ["a control", { 0: "operated" }, 2_100],
  ["a second control", { 0: "operated", 1_000: "operated" }, 3_100],
  ["a key soon after a control", { 0: "operated", 100: "touched" }, 2_100],
  ["a key at the end of a control's time", { 0: "operated", 2_050: "touched" }, 2_400],
])("what changes after %s is put down to the person for a while", (_, gestures, until) => {
  const clock = new SimulatedClock();
  const actor = createActor(takeBackMachine, { input, clock }).start();
  do {
    if (gestures[clock.now()]) actor.send({ type: `person.${gestures[clock.now()]}` });
    clock.increment(50);
  } while (!actor.getSnapshot().matches({ watching: { person: "away" } }) && clock.now() < 10_000);
  expect(clock.now()).toBe(until);
});

test("a call is watched for ten seconds, also when the time stands still", () => {
  expect([hasExpired(10_000, 0), hasExpired(10_001, 0)]).toEqual([false, true]);
  expect([hasExpired(0, 100), hasExpired(0, 101)]).toEqual([false, true]);
});

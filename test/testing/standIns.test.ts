import { callMachine } from "surehand/machines";
import { callAt, standInEffects } from "surehand/testing";
import { expect, test } from "vitest";
import { createActor } from "xstate";
import { getStateNodes } from "xstate/graph";
import { ROUTES } from "../../src/testing/routes.ts";
import { succeeded } from "../support/receipts.ts";

const states = getStateNodes(callMachine).map(({ path }) => path.join("."));
const codes = Object.keys(ROUTES).filter((goal) => !states.includes(goal));
const AFTER_RUN = [
  "ROWS_FAILED",
  "OUTCOME_FAILED",
  "OUTCOME_UNKNOWN",
  "EXECUTION_FAILED",
  "EXECUTION_TIMEOUT",
  "FORM_INVALID",
  "STEP_FAILED",
  "EXPECTATION_FAILED",
];

test.each(states)("stand-ins stop a call in %s", (state) => {
  expect(callAt(state).actor.getSnapshot().matches(state)).toBe(true);
});

test.each(codes)("stand-ins fail a call with %s", (code) => {
  const { output } = callAt(code).actor.getSnapshot();
  expect([output.error.code, output.ran]).toEqual([code, AFTER_RUN.includes(code)]);
});

test("once the test answers, the stand-ins finish the call", () => {
  const { actor } = callAt("confirm", { actionId: "save" });
  actor.send({ type: "confirm.approved" });
  expect(actor.getSnapshot().output).toEqual(succeeded({ id: "save" }, { expect: "It worked" }));
});

test("a goal behind a deadline follows the given time-outs", () => {
  const { actor, clock } = callAt("EXECUTION_TIMEOUT", { timeouts: { run: 90_000 } });
  expect([actor.getSnapshot().value, clock.now()]).toEqual(["failed", 90_000]);
});

test("one stand-in can be replaced", () => {
  const run = ({ self }) => self.send({ type: "run.returned", data: 7 });
  const machine = callMachine.provide({ actions: { ...standInEffects("succeeded"), run } });
  const actor = createActor(machine, { input: { callId: "1", actionId: "save" } }).start();
  expect(actor.getSnapshot().output).toEqual(
    succeeded({ id: "save" }, { expect: "It worked", data: 7 }),
  );
});

test.each(["confrim", "constructor"])("%s is refused, with the goals that exist", (goal) => {
  expect(() => callAt(goal)).toThrow(
    `"${goal}" is not a state or an error code. Use queued, lookup,`,
  );
});

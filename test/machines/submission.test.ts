import { expect, test } from "vitest";
import { createActor, SimulatedClock } from "xstate";
import { submissionMachine } from "../../machines/submission.ts";
import { DEFAULT_TIMEOUTS } from "../../machines/timeouts.ts";
import { explore, statesWithoutDeadline } from "./explore.ts";

const SIGNS = [
  "rejected",
  "busy",
  "accepted",
  "disabled",
  "working",
  "halted",
  "pending",
  "reset",
  "quiet",
];
const FORM_TOOL = {
  timeouts: DEFAULT_TIMEOUTS,
  isFormTool: true,
  hasExpect: false,
  hadErrors: false,
};

const graphFor = (input) =>
  explore(submissionMachine, {
    input: { ...FORM_TOOL, ...input },
    events: [{ type: "ui.committed" }, ...SIGNS.map((sign) => ({ type: `form.${sign}` }))],
    distinguish: ({ context }) => `${context.work} ${context.isHandlerPending}`,
    memory: null,
    witness: () => null,
  });

test("every transition is taken, with or without an expectation", () => {
  const withExpect = graphFor({ hasExpect: true }).uncovered();
  expect(
    graphFor({})
      .uncovered()
      .filter((it) => withExpect.includes(it)),
  ).toEqual([]);
});

test("every wait has a deadline", () => {
  expect(statesWithoutDeadline(graphFor({}))).toEqual([]);
});

test.each([
  ["quiet", {}, 1_000, "none"],
  ["busy", {}, 30_000, "unfinished"],
  ["disabled", {}, 30_000, "unfinished"],
  ["disabled", { isFormTool: false }, 2_000, "unfinished"],
  ["halted", {}, 2_000, "halted"],
  ["working", {}, 10_000, "unfinished"],
  ["working", { isFormTool: false }, 2_000, "unfinished"],
])("a form that stays %s (%j) is watched for %i ms", (sign, input, ms, work) => {
  const clock = new SimulatedClock();
  const actor = createActor(submissionMachine, {
    input: { ...FORM_TOOL, ...input },
    clock,
  }).start();
  actor.send({ type: "ui.committed" });
  clock.increment(40);
  actor.send({ type: `form.${sign}` } as never);
  clock.increment(ms - 1);
  expect(actor.getSnapshot().matches("watching")).toBe(true);
  clock.increment(1);
  expect(actor.getSnapshot()).toMatchObject({
    value: { settling: "validating" },
    context: { work },
  });
});

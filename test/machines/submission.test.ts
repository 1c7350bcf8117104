import { expect, test } from "vitest";
import { createActor, SimulatedClock } from "xstate";
import { submissionMachine } from "../../machines/submission.ts";
import { DEFAULT_TIMEOUTS } from "../../machines/timeouts.ts";
import { explore, statesWithoutDeadline } from "./explore.ts";

const SIGNS = ["sent", "rejected", "busy", "accepted", "disabled", "working", "reset", "quiet"];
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
    distinguish: ({ context }) => context.work,
    memory: null,
    witness: () => null,
  });

test("every transition is taken, before or after the server's answer", () => {
  const [first, ...others] = [{}, { hasExpect: true }, { reply: "saved" }].map((input) =>
    graphFor(input).uncovered(),
  );
  expect(first.filter((it) => others.every((list) => list.includes(it)))).toEqual([]);
});

test("every wait has a deadline", () => {
  expect(statesWithoutDeadline(graphFor({}))).toEqual([]);
});

test.each([
  ["quiet", {}, 1_000, "none"],
  ["quiet", { reply: "saved" }, 300, "none"],
  ["quiet", { reply: "refused", hasExpect: true }, 1_000, "none"],
  ["busy", {}, 30_000, "busy"],
  ["disabled", {}, 30_000, "disabled"],
  ["disabled", { isFormTool: false }, 2_000, "disabled"],
  ["disabled", { reply: "saved" }, 2_000, "disabled"],
  ["working", {}, 10_000, "working"],
  ["working", { isFormTool: false }, 2_000, "working"],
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

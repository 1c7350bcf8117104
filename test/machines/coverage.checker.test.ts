import { callMachine, flowMachine } from "surehand/machines";
import { expect, test } from "vitest";
import { createActor, SimulatedClock } from "xstate";
import { altered, explore, isTimer, pathTo } from "./explore.ts";
import { callModel, callModelWith, flowModel } from "./models.ts";

const needsFeatures = explore(callMachine, callModelWith()).uncovered();

test.each([
  ["a state that nothing leads to", (states) => (states.limbo = {}), ["call.limbo"]],
  [
    "an event that the model does not know",
    (states) => (states.policy.on["policy.defer"] = "queued"),
    ["call.policy on policy.defer [0]"],
  ],
  [
    "a guarded branch that is never taken",
    (states) => (states.queued.on["queue.turn"] = [{ guard: "isFlow", target: "run" }, "lookup"]),
    ["call.queued on queue.turn [0]"],
  ],
  [
    "a deadline that is never taken",
    (states) => (states.queued.after = { run: { guard: "isApproved", target: "failed" } }),
    ["call.queued on xstate.after.run.call.queued [0]"],
  ],
  [
    "a transition that its children shadow",
    (states) => (states.run.on = { cancel: "failed" }),
    ["call.run on cancel [0]"],
  ],
])("coverage of a call notices %s", (_, change, uncovered) => {
  const found = explore(altered(callMachine, change), callModelWith()).uncovered();
  expect(found.filter((it) => !needsFeatures.includes(it))).toEqual(uncovered);
});

test("coverage of a flow notices a new state and the way to it", () => {
  const machine = altered(flowMachine, (states) => {
    states.paused = {};
    states.plan.on.pause = "paused";
  });
  expect(explore(machine, flowModel).uncovered()).toEqual([
    "flow.plan on pause [0]",
    "flow.paused",
  ]);
});

test.each([
  ["callMachine", callMachine, callModel],
  ["flowMachine", flowMachine, flowModel],
])("a running actor of %s reaches each snapshot that the explorer finds", (_, machine, model) => {
  const graph = explore(machine, model);
  const seen = ({ value, context, output }) => [value, context.error?.code, output?.ok];
  // Many situations differ only in what the witness remembers, so one way to each snapshot is walked.
  const paths = [...new Map(graph.situations.map((it) => [it.snapshot, it])).values()].map(pathTo);

  for (const path of paths) {
    const clock = new SimulatedClock();
    const actor = createActor(machine, { input: model.input, clock }).start();
    const walked = path.map(({ event }) => {
      const delay = machine.implementations.delays[event.delay];
      if (!isTimer(event)) actor.send(event);
      else clock.increment(typeof delay === "number" ? delay : delay(actor.getSnapshot()));
      return seen(actor.getSnapshot());
    });
    expect(walked).toEqual(path.map(({ to }) => seen(to)));
  }
});

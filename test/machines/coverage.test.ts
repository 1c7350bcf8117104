import { callMachine, flowMachine } from "surehand/machines";
import { describe, expect, test } from "vitest";
import { createActor, SimulatedClock } from "xstate";
import { explore, isTimer } from "./explore.ts";
import { callModel, flowModel } from "./models.ts";

describe.each([
  ["callMachine", callMachine, callModel],
  ["flowMachine", flowMachine, flowModel],
])("%s", (_, machine, model) => {
  const graph = explore(machine, model);

  test("every state is entered and every transition is taken", () => {
    expect(graph.uncovered()).toEqual([]);
  });

  test("a running actor on a simulated clock follows each path", () => {
    const seen = ({ value, context, output }) => [value, context.error?.code, output?.ok];
    const paths = graph.paths();
    expect(paths).toHaveLength(graph.situations.length);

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
});

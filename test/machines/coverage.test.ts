import { callMachine, flowMachine } from "surehand/machines";
import { expect, test } from "vitest";
import { explore } from "./explore.ts";
import { callModel, flowModel } from "./models.ts";

test.each([
  ["callMachine", callMachine, callModel],
  ["flowMachine", flowMachine, flowModel],
])("every state of %s is entered, and every transition is taken", (_, machine, model) => {
  expect(explore(machine, model).uncovered()).toEqual([]);
});

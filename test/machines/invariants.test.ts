import { callMachine, flowMachine } from "surehand/machines";
import { expect, test } from "vitest";
import { brokenRules, explore } from "./explore.ts";
import { callModel, callRules, flowModel, flowRules } from "./models.ts";

test.each([
  ["callMachine", callMachine, callModel, callRules],
  ["flowMachine", flowMachine, flowModel, flowRules],
])("every rule holds on every path of %s", (_, machine, model, rules) => {
  expect(brokenRules(explore(machine, model), rules)).toEqual([]);
});

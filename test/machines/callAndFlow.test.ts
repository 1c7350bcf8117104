import { callMachine, flowMachine } from "surehand/machines";
import { beforeAll, describe, expect, test } from "vitest";
import { brokenRules, explore } from "./explore.ts";
import { callModel, callRules, flowModel, flowRules } from "./models.ts";
import { endlessWaits, observeHangs, restedIn, WAITS_FOR_A_CALL } from "./waits.ts";

let unfinished;
beforeAll(async () => void (unfinished = await observeHangs()));

describe.each([
  ["callMachine", callMachine, callModel, callRules],
  ["flowMachine", flowMachine, flowModel, flowRules],
])("%s", (_, machine, model, rules) => {
  let graph;
  beforeAll(() => void (graph = explore(machine, model)));

  test("every state is entered, and every transition is taken", () => {
    expect(graph.uncovered()).toEqual([]);
  });

  test("every rule holds on every path", () => {
    expect(brokenRules(graph, rules)).toEqual({});
  });

  test("every wait has a deadline, or is a wait for another call", () => {
    expect(endlessWaits(machine, graph)).toEqual(
      WAITS_FOR_A_CALL.filter((state) => state.startsWith(`${machine.id}.`)),
    );
  });
});

test("the waits for another call end, whatever hangs in that call", () => {
  expect(WAITS_FOR_A_CALL.filter((state) => restedIn.has(state))).toEqual(WAITS_FOR_A_CALL);
  expect(unfinished).toEqual([]);
});

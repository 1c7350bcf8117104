import { callMachine, flowMachine } from "surehand/machines";
import { beforeAll, expect, test } from "vitest";
import { callModel, flowModel } from "./models.ts";
import { endlessWaits, observeHangs, restedIn, WAITS_FOR_A_CALL } from "./waits.ts";

let unfinished;
beforeAll(async () => void (unfinished = await observeHangs()));

test("every wait has a deadline, or is a wait for another call", () => {
  expect([
    ...endlessWaits(callMachine, callModel),
    ...endlessWaits(flowMachine, flowModel),
  ]).toEqual(WAITS_FOR_A_CALL);
});

test("the waits for another call end, whatever hangs in that call", () => {
  expect(WAITS_FOR_A_CALL.filter((state) => restedIn.has(state))).toEqual(WAITS_FOR_A_CALL);
  expect(unfinished).toEqual([]);
});

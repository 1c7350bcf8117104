import { expect, test } from "vitest";
import { DEFAULT_TIMEOUTS } from "../../machines/timeouts.ts";
import { undoAllMachine } from "../../machines/undoAll.ts";
import { brokenRules, explore, statesWithoutDeadline } from "./explore.ts";

const graph = explore(undoAllMachine, {
  input: { count: 2, timeouts: DEFAULT_TIMEOUTS },
  events: ["approved", "declined", "undo.ended", "stop"].map((type) => ({ type })),
  distinguish: ({ context }) => context.index,
  memory: { isApproved: false, isLive: false, hasOverlapped: false },
  witness(memory, { event: { type }, effects }) {
    const [goesOn, starts] = [memory.isLive && type !== "undo.ended", effects.includes("undoNext")];
    return {
      isApproved: memory.isApproved || type === "approved",
      isLive: goesOn || starts,
      hasOverlapped: goesOn && starts,
    };
  },
});

test("every state is entered, and every transition is taken", () => {
  expect(graph.uncovered()).toEqual([]);
});

test("only the waits for a call, which has its own deadlines, have none", () => {
  expect(statesWithoutDeadline(graph)).toEqual(["stopping", "undoing"]);
});

test("every rule holds on every path", () => {
  const rules = {
    "nothing is undone without an approval": ({ memory }) => memory.isApproved || !memory.isLive,
    "one undo runs at a time": ({ memory }) => !memory.hasOverlapped,
    "it ends only once each undo has": ({ state, memory }) => state !== "done" || !memory.isLive,
  };
  expect(brokenRules(graph, rules)).toEqual({});
});

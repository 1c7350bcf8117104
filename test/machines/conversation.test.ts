import { describe, expect, test } from "vitest";
import { conversationMachine } from "../../machines/conversation.ts";
import { recheckMachine } from "../../machines/recheck.ts";
import { brokenRules, explore, statesWithoutDeadline } from "./explore.ts";

const eventsOf = (names: string) => names.split(" ").map((type) => ({ type }));

describe("the conversation's chart", () => {
  const graph = explore(conversationMachine, {
    events: [
      ...eventsOf("message.asked retry.asked claim.granted claim.refused write.starting changed"),
      ...eventsOf("turn.began turn.progressed turn.ended turn.lost page.left page.arrived"),
      { type: "storage.answered", fault: null },
      { type: "shown", isBusyElsewhere: false },
    ],
    distinguish: () => null,
    memory: { isHeld: false, isLost: false, hasSavedLost: false },
    witness(memory, { event: { type }, effects }) {
      const lock = effects.findLast((name) => /^(claim|hold|release)Turn$/.test(name));
      const isLost = (memory.isLost || type === "turn.lost") && !effects.includes("takeTurn");
      return {
        isHeld: lock ? lock !== "releaseTurn" : memory.isHeld,
        isLost,
        hasSavedLost: isLost && effects.some((name) => name.startsWith("save")),
      };
    },
  });

  test("every state is entered, and every transition is taken", () => {
    expect(graph.uncovered()).toEqual([]);
  });

  test("the wait for a lock has a deadline", () => {
    expect(statesWithoutDeadline(graph)).not.toContain("owning.claiming");
  });

  test("every rule holds on every path", () => {
    const rules = {
      "a live turn has its lock": ({ state, memory }) =>
        state !== "owning.writing" || memory.isHeld,
      "no lock is kept after it": ({ state, memory }) =>
        state.startsWith("owning") || !memory.isHeld,
      "a turn that was lost is not saved": ({ memory }) => !memory.hasSavedLost,
    };
    expect(brokenRules(graph, rules)).toEqual({});
  });
});

describe("the chart that checks a call again", () => {
  const graph = explore(recheckMachine, {
    events: [
      ...eventsOf("look.confirmed page.changed cancel"),
      ...[true, false].map((hasFetched) => ({ type: "look.unconfirmed", hasFetched })),
    ],
    distinguish: ({ context }) => context,
    memory: false,
    witness: (wasSeen, { event: { type } }) => wasSeen || type === "look.confirmed",
  });

  test("every transition is taken, and every state has a deadline", () => {
    expect([graph.uncovered(), statesWithoutDeadline(graph)]).toEqual([[], []]);
  });

  test("a call is confirmed only if that was seen", () => {
    const rules = { seen: ({ state, memory }) => (state === "confirmed") === memory };
    expect(brokenRules(graph, rules)).toEqual({});
  });
});

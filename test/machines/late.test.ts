import { expect, test } from "vitest";
import { lateMachine } from "../../machines/late.ts";
import { DEFAULT_TIMEOUTS } from "../../machines/timeouts.ts";
import { explore, statesWithoutDeadline } from "./explore.ts";

const graphFor = (expectation) =>
  explore(lateMachine, {
    input: { timeouts: DEFAULT_TIMEOUTS, expect: expectation, isUnread: false },
    events: [
      ...["late.accepted", "late.refused", "late.lost"].map((type) => ({
        type,
        detail: "It answered",
      })),
      ...["ui.committed", "rows.fetched", "expect.met"].map((type) => ({ type })),
      ...["expect.unmet", "expect.broken"].flatMap((type) => [
        { type, isUnread: false },
        { type, isUnread: true },
      ]),
    ],
    distinguish: ({ context }) => [context.isUnread, context.isLost],
    memory: [],
    witness: (before, { event: { type } }) =>
      type.startsWith("late.") || type === "expect.met" ? [...before, type] : before,
  });

test("every transition is taken, with or without an expectation", () => {
  const without = graphFor(undefined).uncovered();
  expect(
    graphFor("Saved")
      .uncovered()
      .filter((it) => without.includes(it)),
  ).toEqual([]);
});

test("every wait after the answer has a deadline", () => {
  expect(statesWithoutDeadline(graphFor("Saved"))).toEqual(["answering"]);
});

function waysTo(end) {
  const ends = graphFor("Saved").situations.filter(({ state }) => state === end);
  return new Set(ends.map(({ memory }) => memory.join()));
}

test("a late success takes the promised state, and a change that was not refused", () => {
  expect(waysTo("succeeded")).toEqual(
    new Set(["late.accepted,expect.met", "late.lost,expect.met"]),
  );
});

test("a lost reply never becomes a late failure, since its request may still arrive", () => {
  expect(waysTo("failed")).toEqual(new Set(["late.accepted", "late.refused"]));
  expect(waysTo("unknown")).toContain("late.lost");
});

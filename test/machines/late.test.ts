import { expect, test } from "vitest";
import { lateMachine } from "../../machines/late.ts";
import { DEFAULT_TIMEOUTS } from "../../machines/timeouts.ts";
import { explore, statesWithoutDeadline } from "./explore.ts";

const graphFor = (expectation) =>
  explore(lateMachine, {
    input: { timeouts: DEFAULT_TIMEOUTS, expect: expectation, isUnread: false },
    events: [
      ...["late.accepted", "late.refused"].map((type) => ({ type, detail: "It answered" })),
      ...["ui.committed", "expect.met"].map((type) => ({ type })),
      ...["expect.unmet", "expect.broken"].flatMap((type) => [
        { type, isUnread: false },
        { type, isUnread: true },
      ]),
    ],
    distinguish: ({ context }) => context.isUnread,
    memory: [],
    witness: (before, { event: { type } }) =>
      ["late.accepted", "expect.met"].includes(type) ? [...before, type] : before,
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

test("a late success takes both an accepted change and the promised state", () => {
  const successes = graphFor("Saved").situations.filter(({ snapshot }) => snapshot.output?.ok);
  expect(new Set(successes.map(({ memory }) => memory.join()))).toEqual(
    new Set(["late.accepted,expect.met"]),
  );
});

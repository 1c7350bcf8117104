// @vitest-environment jsdom
import { expect, test } from "vitest";
import { play } from "./interleavings/turns/play.ts";
import { scenario } from "./interleavings/turns/scenario.ts";
import { forAll, UNHURRIED, USUAL_CASES } from "./settings.ts";

// What the referee must have had the chance to judge.
const SITUATIONS = [
  "reload during a write",
  "crash during a write",
  "reload during a prompt",
  "crash during a prompt",
  "cleared in the middle of a turn",
  "saved at once",
  "retried in both",
  "a call was not repeated",
  "two tabs had the same call id",
  "checked again",
];

test(
  "no turn is lost, nothing runs twice, and summaries are true",
  UNHURRIED,
  async ({ annotate }) => {
    const counts = {};
    await forAll(scenario, 200, async (given) => {
      const { faults, situations } = await play(given);
      expect(faults).toEqual([]);
      for (const name of situations as Set<string>) counts[name] = (counts[name] ?? 0) + 1;
    });
    await annotate(`Situations: ${JSON.stringify(counts)}`);
    expect(USUAL_CASES ? SITUATIONS.filter((name) => !counts[name]) : []).toEqual([]);
  },
);

test("a tab that clears the chat as another begins a turn does not go on showing that turn", async () => {
  const move = (tab, kind, isUnheard = false) => ({ tab, kind, calls: ["pay"], isUnheard });
  const first = [move(0, "say"), move(0, "fail"), move(0, "fail")];
  const moves = [...first, move(1, "say", true), move(0, "clear")];
  expect((await play({ hasLocks: true, moves })).faults).toEqual([]);
});

import { expect, test } from "vitest";
import { play } from "./play.ts";
import { scenario } from "./scenario.ts";
import { forAll, UNHURRIED, USUAL_CASES } from "./settings.ts";

// Each way to end, with whether the action ran.
const ENDINGS = [
  "ACTION_NOT_FOUND",
  "ACTION_UNAVAILABLE",
  "APPROVAL_STALE",
  "CALL_ID_CONFLICT",
  "CANCELLED",
  "CANCELLED, ran",
  "CONFIRMATION_DECLINED",
  "CONFIRMATION_TIMEOUT",
  "EXECUTION_FAILED, ran",
  "EXECUTION_TIMEOUT, ran",
  "EXPECTATION_FAILED, ran",
  "INVALID_PARAMS",
  "LIMIT_EXCEEDED",
  "PERMISSION_DENIED",
  "STEP_FAILED, ran",
  "ok",
  "ok, a flow",
  "ok, edited",
];

function endingOf({ ok, error, ran, steps, args }) {
  if (ok) return steps ? "ok, a flow" : args ? "ok, edited" : "ok";
  return ran ? `${error.code}, ran` : error.code;
}

test("no interleaving breaks a promise of the executor", UNHURRIED, async ({ annotate }) => {
  const counts = {};
  await forAll(scenario, 400, async (given) => {
    const { faults, receipts } = await play(given);
    expect(faults).toEqual([]);
    for (const ending of receipts.map(endingOf)) counts[ending] = (counts[ending] ?? 0) + 1;
  });

  await annotate(`Calls by ending: ${JSON.stringify(counts)}`);
  // Scenarios that missed an ending would pass for the wrong reason.
  const missed = USUAL_CASES ? ENDINGS.filter((ending) => !counts[ending]) : [];
  expect(missed).toEqual([]);
});

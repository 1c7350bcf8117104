// First, because it chooses the timers that React DOM loads with.
import "./interleavings/browser.ts";
import { expect, test } from "vitest";
import { playAll } from "./interleavings/playAll.ts";
import { play } from "./interleavings/server/play.ts";
import { scenario } from "./interleavings/server/scenario.ts";
import { UNHURRIED } from "./settings.ts";

// Each way to end, with whether the action ran.
const endings = [
  "ACTION_NOT_FOUND",
  "ACTION_UNAVAILABLE",
  "APPROVAL_STALE",
  "CANCELLED, ran",
  "EXECUTION_TIMEOUT, ran",
  "EXPECTATION_FAILED, ran",
  "OUTCOME_FAILED, ran",
  "OUTCOME_UNKNOWN, ran",
  "ROWS_FAILED, ran",
  "STEP_FAILED, ran",
  "ok",
  "ok, a flow",
  "ok, confirmed",
  "ok, many",
];

const isRefusedUndo = ({ original, receipt }) =>
  original?.receipt?.undo && receipt.error?.code === "ACTION_UNAVAILABLE";

// What the referee must have had the chance to judge.
const situations = {
  "a late success": ({ late }) => late?.ok === true,
  "a late failure": ({ late }) => late?.ok === false,
  "a success on a row that is not on screen": ({ receipt, jobs }) => receipt.ok && jobs.has("r3"),
  "an undo succeeded": ({ original, receipt }) => original && receipt.ok,
  "an undo was refused after another": (call) =>
    isRefusedUndo(call) && call.original.jobs.get(call.rows[0])?.undoAttempts,
  "a first undo was refused": (call) =>
    isRefusedUndo(call) && !call.original.jobs.get(call.rows[0])?.undoAttempts,
};

function endingOf({ ok, error, ran, steps, rows, outcome }) {
  if (ok) return steps ? "ok, a flow" : rows ? "ok, many" : outcome ? "ok, confirmed" : "ok";
  return ran ? `${error.code}, ran` : error.code;
}

test(
  "no interleaving with a server breaks a promise of the executor",
  UNHURRIED,
  async ({ annotate }) => {
    const kind = { scenario, play, endingOf, endings, situations };
    expect(await playAll(kind, 400, annotate)).toEqual([]);
  },
);

// First, because it chooses the timers that React DOM loads with.
import "./interleavings/browser.ts";
import { expect, test } from "vitest";
import { play } from "./interleavings/play.ts";
import { playAll } from "./interleavings/playAll.ts";
import { scenario } from "./interleavings/scenario.ts";
import { UNHURRIED } from "./settings.ts";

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

// What the referee must have had the chance to judge.
const SITUATIONS = {
  "the tree crashed under a call with no expectation": (call) =>
    call.sawCrash && !call.declared.expects,
  "an old render would have confirmed a call": (call) =>
    call.runs.length > 0 && call.declared.expects === "notRejected" && call.endedOffScreen,
  "a call succeeded after its component left": (call) =>
    call.receipt?.expect && call.endedOffScreen,
  "a call was denied for want of a provider": (call) =>
    call.endedWithoutProvider && !call.policy && call.receipt?.error?.code === "PERMISSION_DENIED",
};

function endingOf({ ok, error, ran, steps, args }) {
  if (ok) return steps ? "ok, a flow" : args ? "ok, edited" : "ok";
  return ran ? `${error.code}, ran` : error.code;
}

test("no interleaving breaks a promise of the executor", UNHURRIED, async ({ annotate }) => {
  const kind = { scenario, play, endingOf, endings: ENDINGS, situations: SITUATIONS };
  expect(await playAll(kind, 600, annotate)).toEqual([]);
});

// First, because it sets up the page, without which no request is watched.
import "./interleavings/browser.ts";
import { expect, test } from "vitest";
import { playAll } from "./interleavings/playAll.ts";
import { play } from "./interleavings/requests/play.ts";
import { scenario } from "./interleavings/requests/scenario.ts";
import { UNHURRIED } from "./settings.ts";

const endings = ["EXPECTATION_FAILED", "OUTCOME_FAILED", "OUTCOME_UNKNOWN", "ok", "ok, confirmed"];

const endingOf = ({ error, outcome }) => error?.code ?? (outcome ? "ok, confirmed" : "ok");

// What the referee must have had the chance to judge.
const situations = {
  "a late success": ({ late }) => late?.ok === true,
  "a late failure": ({ receipt, late }) => !receipt.ok && late?.ok === false,
  "a success after a 401": ({ receipt, behaviour }) => receipt.ok && behaviour.isTokenStale,
  "a success whose reply was lost": ({ receipt, behaviour }) =>
    receipt.ok && behaviour.fate === "loseReply",
  "an undo succeeded": ({ original, receipt }) => original && receipt.ok,
  "an undo was refused": ({ original, receipt }) =>
    original && receipt.error?.code === "OUTCOME_FAILED",
};

test("the last word on an unawaited save is the server's", UNHURRIED, async ({ annotate }) => {
  const kind = { scenario, play, endingOf, endings, situations };
  expect(await playAll(kind, 200, annotate)).toEqual([]);
});

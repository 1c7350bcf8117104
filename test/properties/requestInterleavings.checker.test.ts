// First, because it sets up the page, without which no request is watched.
import "./interleavings/browser.ts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { play } from "./interleavings/requests/play.ts";
import { scenario, TIMEOUTS } from "./interleavings/requests/scenario.ts";

const scenarios = fc.sample(scenario, { numRuns: 300, seed: 1 });

test.each([
  ["no request is watched", "though its request failed", { requests: false }],
  ["no request is watched", "though the server lacks its change", { requests: false }],
  [
    "a second try is not waited for",
    "failed, though the server has its change",
    { timeouts: { ...TIMEOUTS, expect: 10 } },
  ],
  [
    "an answer is given up too soon",
    "though the server accepted it in time",
    { timeouts: { ...TIMEOUTS, outcome: 500 } },
  ],
])("the referee objects if %s: %s", async (_, objection, options) => {
  let found;
  for (const given of scenarios) {
    found = (await play(given, options)).faults.find((fault) => fault.includes(objection));
    if (found) break;
  }
  expect(found).toContain(objection);
});

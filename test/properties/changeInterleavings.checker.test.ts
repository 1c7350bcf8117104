// First, because it chooses the timers that React DOM loads with.
import "./interleavings/browser.ts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { play } from "./interleavings/changes/play.ts";
import { scenario } from "./interleavings/changes/scenario.ts";

const scenarios = fc.sample(scenario, { numRuns: 300, seed: 1 });

const undoingWith = (change) => (action) => ({
  ...action,
  undo: { run: (context) => action.undo.run({ ...context, ...change(context) }) },
});

// Each gives the app what a faulty executor would give it, or has the executor judge by a false check.
test.each([
  ["`fields` is the old row", "wrote over", undoingWith(({ item }) => item && { fields: item })],
  [
    "`revert` has a value that the row did not have",
    "which is stale",
    undoingWith(({ revert }) => revert?.stage && { revert: { stage: "r1 first stage" } }),
  ],
  [
    "a declared change is not checked",
    "does not bear out",
    ({ sets: _sets, deletes: _deletes, creates: _creates, ...action }) => action,
  ],
  [
    "a change that was made is not seen",
    "though it was done",
    (action) => ({ ...action, expect: { desc: "Never", check: () => false } }),
  ],
  ["a receipt has no values", "does not report the values", ({ sets: _sets, ...action }) => action],
])("the referee objects if %s", async (_, objection, alter) => {
  let found;
  for (const given of scenarios) {
    found = (await play(given, alter)).faults.find((fault) => fault.includes(objection));
    if (found) break;
  }
  expect(found).toContain(objection);
});

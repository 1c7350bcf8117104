import fc from "fast-check";
import { expect, test } from "vitest";
import { setUp } from "../support/executor.ts";
import { factsOf, referenceDiff } from "./referenceDiff.ts";
import { forAll, UNHURRIED } from "./settings.ts";
import { createStore, edits, source } from "./store.ts";

const NO_RECORDS = { added: [], removed: [], updated: [], reordered: false };

const story = fc.record({
  sources: fc.array(source, { minLength: 1, maxLength: 3 }),
  rounds: fc.array(fc.record({ between: edits, early: edits, listed: fc.boolean(), late: edits }), {
    minLength: 1,
    maxLength: 5,
  }),
});

/** Makes one call a round, and hands on its changes with the reference's. */
async function play({ sources, rounds }, limit, compare) {
  const { executor, errors, declare } = setUp({ limits: { changes: limit } });
  const store = createStore(executor, sources);
  const run = declare("edit");
  for (const { between, early, listed, late } of rounds) {
    store.apply(between);
    const before = store.snapshot();
    run.mockImplementation(() => {
      store.apply(early);
      // A listing takes a snapshot of its own, which the call's last one then builds on.
      if (listed) executor.describe();
      store.apply(late);
    });
    const { ok, changed } = await executor.call("edit");
    expect(ok).toBe(true);
    compare({ records: NO_RECORDS, ...changed }, referenceDiff(before, store.snapshot()));
  }
  expect(errors).toEqual([]);
}

test("the diff agrees with a plain reference, call after call", UNHURRIED, () =>
  forAll(story, 200, (given) =>
    play(given, 100, ({ observed, records }, facts) => {
      expect(factsOf(records)).toEqual(facts);
      expect(observed).toBe(facts.length > 0);
      for (const { id, label } of [...records.added, ...records.removed]) {
        expect(label).toBe(`No. ${id}`);
      }
    }),
  ),
);

test("a diff that is cut lists only what is true, and counts the rest", UNHURRIED, () =>
  forAll(fc.tuple(story, fc.nat(2)), 50, ([given, limit]) =>
    play(given, limit, ({ observed, records }, facts) => {
      expect(facts).toEqual(expect.arrayContaining(factsOf(records)));
      expect(observed).toBe(facts.length > 0);
      for (const list of ["added", "removed", "updated"]) {
        const count = facts.filter((fact) => fact.startsWith(list)).length;
        expect(records[list]).toHaveLength(Math.min(count, limit));
        expect(records.omitted?.[list] ?? 0).toBe(Math.max(0, count - limit));
      }
    }),
  ),
);

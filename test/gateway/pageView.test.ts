import fc from "fast-check";
import { expect, test } from "vitest";
import { changesBetween, withChanges } from "../../src/gateway/pageView.ts";

const value = fc.constantFrom(1, "a", "a longer text, which makes an edit worth sending", [1], {
  a: 1,
});
const record = fc.record(
  {
    id: fc.constantFrom("1", "2", "3", "4"),
    type: fc.constant("task"),
    label: fc.constantFrom("A", "B"),
    fields: fc.dictionary(fc.constantFrom("text", "done", "constructor"), value),
  },
  { requiredKeys: ["id", "fields"] },
);
const view = fc.record(
  {
    records: fc.array(record, { maxLength: 4 }),
    state: fc.array(fc.record({ key: fc.constantFrom("a", "b"), value }), { maxLength: 2 }),
    nextOffset: fc.nat(2),
  },
  { requiredKeys: [] },
);

const withoutNulls = (json) => JSON.parse(JSON.stringify(json), (_, inner) => inner ?? undefined);

test("a model that applies each change in turn knows the page as it is", () => {
  fc.assert(
    fc.property(fc.array(view, { minLength: 2 }), ([first, ...later]) => {
      let known = first;
      for (const next of later) {
        known = withChanges(known, changesBetween(known, next));
        expect(withoutNulls(known)).toEqual(withoutNulls(next));
      }
    }),
    { numRuns: 300 },
  );
});

test("a list that was reordered is sent whole, and an unchanged one not at all", () => {
  const records = [{ id: "a" }, { id: "b" }];
  expect(changesBetween({ records }, { records: records.toReversed() })).toEqual({
    records: [{ id: "b" }, { id: "a" }],
  });
  expect(changesBetween({ records }, { records: [...records] })).toEqual({});
});

test("only the names that moved are sent of the omitted tools", () => {
  const before = { omittedTools: ["a", "b", "c", "d"] };
  const changes = changesBetween(before, { omittedTools: ["a", "c", "d", "e"] });
  expect(changes).toEqual({ omittedTools: { added: ["e"], removed: ["b"] } });
  const known = withChanges(before, changes);
  expect(changesBetween(known, { omittedTools: ["e", "d", "c", "a"] })).toEqual({});
});

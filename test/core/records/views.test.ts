import { expect, test } from "vitest";
import { setUp } from "../../support/executor.ts";

function listOf(items, view?) {
  const { executor, declare } = setUp();
  const list = { items };
  executor.exposeRecords(() => list.items, { type: "order", view, fields: () => ({}) });
  declare("refund", { forRecords: "order" });
  declare("reload", { run: () => void (list.items = list.next) });
  return { executor, list };
}

test.each([
  ["a whole list", [{ id: "a" }], undefined, ""],
  ["a list that is loading", undefined, undefined, " Its list is still loading."],
  [
    "one page",
    [{ id: "a" }],
    { page: 1 },
    " Only part of its list is loaded, so another search or page may hold it.",
  ],
])("a record missing from %s is refused with what is known of it", async (_, items, view, hint) => {
  const { executor } = listOf(items, view);

  expect(await executor.call("refund", { record: "z" })).toEqual({
    ok: false,
    action: { id: "refund", description: "refund", record: "z" },
    error: {
      code: "ACTION_NOT_FOUND",
      message: `On this page, "refund" has no record "z".${hint} Call read_page to see what the page has now.`,
    },
    ran: false,
  });
});

const WARNING =
  "Only part of the list is loaded: a record added or removed may just have entered or left that part.";

test.each([
  ["leaves a view", "paid", [], [WARNING]],
  ["enters a view", "paid", ["a", "b"], [WARNING]],
  ["stays in a view", "paid", ["a"], undefined],
  ["leaves a whole list", undefined, [], undefined],
])("a record that %s is warned of only if that is ambiguous", async (_, view, ids, warnings) => {
  const { executor, list } = listOf([{ id: "a" }], view);
  list.next = ids.map((id) => ({ id }));

  expect((await executor.call("reload")).warnings).toEqual(warnings);
});

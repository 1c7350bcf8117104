import { expect, test } from "vitest";
import { setUp, throwing } from "../../support/executor.js";
import { NO_RECORD_CHANGES, recordsChanged, succeeded } from "../../support/receipts.js";

const options = { label: ({ text }) => text, fields: ({ text, tags }) => ({ text, tags }) };
const items = (ids) => ids.split("").map((id) => ({ id, text: id.toUpperCase() }));
const QUIET = { observed: false, records: NO_RECORD_CHANGES };

/** Exposes each of the store's lists, runs `change`, and gives the receipt. */
function observe(store, change, { limits, ...more } = {}) {
  const { executor, declare, errors } = setUp({ limits });
  for (const name of Object.keys(store))
    executor.exposeRecords(() => store[name], { ...options, ...more });
  declare("act", { run: () => void change(store) });
  return { call: executor.call("act"), executor, errors };
}

const changes = (records, rest) => succeeded("act", { changed: recordsChanged(records), ...rest });

test.each([
  ["an addition at the front", "dabc", { added: [{ id: "d", label: "D" }] }],
  ["a removal", "ac", { removed: [{ id: "b", label: "B" }] }],
  ["a reorder", "acb", { reordered: true }],
  [
    "all three",
    "cda",
    { added: [{ id: "d", label: "D" }], removed: [{ id: "b", label: "B" }], reordered: true },
  ],
])("%s is reported", async (_, ids, records) => {
  expect(await observe({ list: items("abc") }, (s) => (s.list = items(ids))).call).toEqual(
    changes(records),
  );
});

test("equal copies and unexposed fields are no change", async () => {
  const { call } = observe(
    { list: [{ id: 1, tags: { a: 1, b: NaN } }] },
    (s) => (s.list = [{ id: 1, hidden: 1, tags: { b: NaN, a: 1 } }]),
  );
  expect(await call).toEqual(succeeded("act", { changed: QUIET }));
});

test("a store that mutates in place is diffed, nested fields included, call after call", async () => {
  const { call, executor } = observe(
    { list: [{ id: 1, text: "A", tags: { all: [] } }] },
    ({ list: [item] }) => {
      item.text += "!";
      item.tags.all.push("x");
    },
    { type: "task" },
  );
  const receipt = changes({ updated: [{ type: "task", id: "1", fields: ["text", "tags"] }] });
  expect([await call, await executor.call("act")]).toEqual([receipt, receipt]);
});

test("a field that comes or goes is a change", async () => {
  const { call } = observe(
    { list: [{ id: "a", text: "A" }, { id: "b" }] },
    (s) => (s.list = [{ id: "a" }, { id: "b", tags: null }]),
  );
  expect(await call).toEqual(
    changes({
      updated: [
        { id: "a", fields: ["text"] },
        { id: "b", fields: ["tags"] },
      ],
    }),
  );
});

test.each([
  [undefined, items("ab"), { from: null, to: "all" }],
  [items("ab"), undefined, { from: "all", to: null }],
])("loading is a change of view, not of records (%#)", async (from, to, view) => {
  expect(await observe({ list: from }, (s) => (s.list = to)).call).toEqual(
    changes({ viewChanged: [view] }),
  );
});

test("another view adds, removes and reorders nothing", async () => {
  const view = { page: 1 };
  const { call, executor } = observe(
    { list: items("abc") },
    (s) => ((s.list = items("cbd")), view.page++),
    { type: "t", view: () => view, total: 90 },
  );
  expect(await call).toEqual(
    changes({ viewChanged: [{ type: "t", from: { page: 1 }, to: { page: 2 } }] }),
  );
  expect(executor.describe().views).toEqual([
    { type: "t", view: { page: 2 }, loaded: 3, total: 90 },
  ]);
});

test("two sources of one record merge, and a change is named once", async () => {
  const { call, executor } = observe(
    { list: items("a"), detail: [{ id: "a", text: "A", tags: 1 }] },
    ({ list, detail }) => {
      list[0].text = detail[0].text = "Z";
      detail[0].tags = 2;
    },
  );
  expect(await call).toEqual(changes({ updated: [{ id: "a", fields: ["text", "tags"] }] }));
  expect(executor.describe().records).toEqual([
    { id: "a", label: "Z", fields: { text: "Z", tags: 2 } },
  ]);
});

test("a record that moves between sources is updated, not added or removed", async () => {
  const { call } = observe({ open: items("a"), done: [] }, (s) =>
    s.done.push({ ...s.open.pop(), text: "Z" }),
  );
  expect(await call).toEqual(changes({ updated: [{ id: "a", fields: ["text"] }] }));
});

test.each([0, 1])(
  "a change to either of two records with one id shows, with a warning (%i)",
  async (index) => {
    const { call, errors } = observe({ list: items("aa") }, ({ list }) => (list[index].text = "Z"));
    const warnings = [
      'Records: more than one has the id "a", so changes to them may be misattributed. Give each its own id.',
    ];
    expect(await call).toEqual(changes({ updated: [{ id: "a", fields: ["text"] }] }, { warnings }));
    expect(errors).toEqual(warnings);
  },
);

test("a `fields` that throws for one record leaves the rest diffed", async () => {
  const fields = ({ id, text }) => (id === "a" ? throwing("broken")() : { text });
  const { call, errors } = observe({ list: items("ab") }, ({ list }) => (list[1].text = "Z"), {
    fields,
  });
  const warnings = ['Records: `fields` failed for "a" (broken), so its changes are unknown.'];
  expect(await call).toEqual(changes({ updated: [{ id: "b", fields: ["text"] }] }, { warnings }));
  expect(errors).toEqual(warnings);
});

test("a list that turns unreadable is not reported as removed", async () => {
  const { call } = observe({ list: items("a") }, (s) => (s.list = [{}]));
  const warnings = [
    "Records: they could not be read (item 0 has no id. Pass an `id` function that gives a string).",
  ];
  expect(await call).toEqual(succeeded("act", { changed: QUIET, warnings }));
});

test("100,000 records are compared whole, and only the lists are cut", async () => {
  const range = (from, to, text) =>
    Array.from({ length: to - from }, (_, i) => ({ id: from + i, text }));
  let projections = 0;
  const { call } = observe(
    { list: range(0, 100_000, "old") },
    (s) => (s.list = range(10, 100_005, "new")),
    {
      limits: { changes: 1 },
      fields: ({ text }) => (projections++, { text }),
    },
  );
  expect(await call).toEqual(
    changes({
      added: [{ id: "100000", label: "new" }],
      removed: [{ id: "0", label: "old" }],
      updated: [{ id: "10", fields: ["text"] }],
      omitted: { added: 4, removed: 9, updated: 99_989 },
    }),
  );
  expect(projections).toBe(199_995);
});

test("huge ids and labels are cut", async () => {
  const cut = `${"x".repeat(199)}…`;
  const { call } = observe({ list: [] }, ({ list }) =>
    list.push({ id: "x".repeat(1e5), text: "x".repeat(1e5) }),
  );
  expect(await call).toEqual(changes({ added: [{ id: cut, label: cut }] }));
});

test("state is compared whole and reported briefly, and an unreadable key is a warning", async () => {
  const { executor, declare } = setUp();
  const filter = { tags: [] };
  let draft = "x".repeat(5_000);
  executor.exposeState("filter", () => filter);
  executor.exposeState("draft", () => draft);
  executor.exposeState("same", () => ({ a: 1 }));
  executor.exposeState("broken", throwing("no store"));
  declare("act", { run: () => void (filter.tags.push("a"), (draft += "!")) });
  const brief = `${"x".repeat(197)}…`;
  expect(await executor.call("act")).toEqual(
    succeeded("act", {
      changed: {
        observed: true,
        state: [
          { key: "filter", from: { tags: [] }, to: { tags: ["a"] } },
          { key: "draft", from: brief, to: brief },
        ],
      },
      warnings: [
        'The state "broken" could not be read (no store).',
        "Some `from` and `to` values were cut to 200 characters.",
      ],
    }),
  );
});

test("tools that came and went are named, and a row action's rows are not", async () => {
  const { executor, declare } = setUp({ limits: { changes: 1 } });
  const old = declare("old");
  declare("rows", { record: 1 });
  declare("go", {
    run: () => void (old.unregister(), declare("a"), declare("b"), declare("rows", { record: 2 })),
  });
  expect(await executor.call("go")).toEqual(
    succeeded("go", {
      changed: { observed: true, actions: { added: ["a"], removed: ["old"] } },
      warnings: ["1 more added actions are left out."],
    }),
  );
});

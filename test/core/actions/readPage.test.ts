import { expect, test } from "vitest";
import { setUp } from "../../support/executor.js";
import { refused } from "../../support/receipts.js";

function pageWith(texts) {
  const app = setUp();
  app.executor.exposeRecords(() => texts.map((text, id) => ({ id, text })), {
    type: "note",
    fields: ({ text }) => ({ text }),
  });
  return { ...app, read: async (args) => (await app.executor.call("read_page", args)).data };
}

const note = (id, text) => ({ type: "note", id: String(id), fields: { text } });

test("it reads records, state and the reasons of unavailable actions, by type or text", async () => {
  const { executor, declare, read } = pageWith(["Milk", "Tea"]);
  executor.exposeState("filter", () => "all");
  declare("undo", { available: () => "Nothing to undo" });
  const records = [note(0, "Milk"), note(1, "Tea")];
  expect(await read()).toEqual({
    records,
    state: [{ key: "filter", value: "all" }],
    unavailable: [{ action: "undo", reason: "Nothing to undo" }],
    types: [{ type: "note", fields: { text: "string" } }],
  });
  expect(await read({ type: "note" })).toEqual({ records });
  expect(await read({ query: "MILK" })).toEqual({ records: [records[0]] });
  expect(await read({ offset: "9", type: null })).toEqual({ records: [] });
});

test("paging gives every record once, within the limit, past one too large for a page", async () => {
  const texts = Array.from({ length: 500 }, (_, i) => (i === 250 ? "x".repeat(1e5) : `Note ${i}`));
  const { executor, read } = pageWith(texts);
  const pages = [await read()];
  while (pages.at(-1).nextOffset) pages.push(await read({ offset: pages.at(-1).nextOffset }));
  expect(pages.flatMap(({ records }) => records.map(({ id }) => id))).toEqual(
    texts.map((_, i) => String(i)),
  );
  expect(pages.filter(({ cut }) => cut)).toHaveLength(1);
  expect(pages.filter((page) => JSON.stringify(page).length > 4_000)).toEqual([]);
  expect(executor.calls().flatMap(({ receipt }) => receipt.warnings ?? [])).toEqual([]);
});

test("matched and offset count records only", async () => {
  const { executor, declare, read } = pageWith(Array.from({ length: 200 }, () => "Milk"));
  executor.exposeState("filter", () => "all");
  declare("undo", { available: () => "Nothing to undo" });
  const first = await read();
  expect(first).toEqual({
    records: first.records.map((_, id) => note(id, "Milk")),
    state: [{ key: "filter", value: "all" }],
    unavailable: [{ action: "undo", reason: "Nothing to undo" }],
    types: [{ type: "note", fields: { text: "string" } }],
    matched: 200,
    nextOffset: first.records.length,
  });
  expect(await read({ offset: 199 })).toEqual({ records: [note(199, "Milk")] });
});

test.each([0, 1, 200])("state that overflows the first page follows %i records", async (count) => {
  const { executor, read } = pageWith(Array.from({ length: count }, () => "x".repeat(300)));
  const keys = Array.from({ length: 30 }, (_, i) => `key${i}`);
  for (const key of keys) executor.exposeState(key, () => "y".repeat(key === "key3" ? 9_000 : 500));
  const pages = [await read()];
  while (pages.at(-1).nextOffset) pages.push(await read({ offset: pages.at(-1).nextOffset }));

  expect(pages.flatMap(({ records }) => records)).toHaveLength(count);
  const listed = pages.flatMap(({ state = [] }) => state.map(({ key }) => key));
  expect([new Set(listed), listed.length]).toEqual([new Set(keys), 30]);
  expect(pages[0].matched).toBe(count);
  expect(pages[0].afterRecords).toBe(count > 0 ? 30 - pages[0].state.length : 30);
  expect(pages.filter((page) => JSON.stringify(page).length > 4_000)).toEqual([]);
});

test("one row's reason is listed as an example, and a reason that all rows share as it is", async () => {
  const { executor, declare, read } = pageWith(["Milk", "Tea"]);
  declare("edit", { forRecords: true, available: ({ record }) => ["Sent", "Locked"][record] });
  declare("share", { forRecords: true, available: () => "You are offline" });
  const reason = 'No record is available. For example, record "0": Sent';
  expect((await read()).unavailable).toEqual([
    { action: "edit", reason },
    { action: "share", reason: "You are offline" },
  ]);
  expect(executor.tools()[0].description).toBe(`edit Unavailable now: ${reason}`);
});

test("a negative offset is invalid", async () => {
  const action = { id: "read_page", description: expect.any(String) };
  expect(await setUp().executor.call("read_page", { offset: -1 })).toEqual(
    refused(action, "INVALID_PARAMS", "offset: expected an integer of at least 0."),
  );
});

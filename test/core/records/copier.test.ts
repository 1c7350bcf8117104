import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sourceAliases } from "../../../scripts/entries.ts";
import { setUp } from "../../support/executor.ts";
import { NO_RECORD_CHANGES } from "../../support/receipts.ts";

const range = (length, make) => Array.from({ length }, (_, index) => make(index));
const TOO_LARGE = "is too large or too deep to compare whole";
const SHAPES = [
  "list",
  "copy",
  "parent",
  "index",
  "text",
  "derived",
  "neighbours",
  "diamond",
  "getters",
];

const folder = mkdtempSync(join(tmpdir(), "surehand-"));
afterAll(() => rmSync(folder, { recursive: true }));

// Bundled once, so that no process has to compile the library.
beforeAll(async () => {
  await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias: sourceAliases },
    ssr: { noExternal: true },
    build: {
      ssr: fileURLToPath(new URL("./graphs.fixture.ts", import.meta.url)),
      outDir: folder,
      rolldownOptions: { output: { entryFileNames: "graphs.mjs" } },
    },
  });
});

test.concurrent.for([
  ...SHAPES.map((shape) => [shape, "one source"]),
  ["parent", "a source for each row"],
  ["parent", "a state for each row"],
])(
  "3,000 rows linked by %s, in %s, fit in a small heap",
  { timeout: 120_000 },
  async ([shape, layout], { expect }) => {
    const args = ["--max-old-space-size=256", join(folder, "graphs.mjs"), shape, layout];
    // It rejects if the process runs out of memory.
    const { stdout } = await promisify(execFile)(process.execPath, args);
    const { ok, records, warnings, found } = JSON.parse(stdout);
    expect(ok).toBe(true);
    expect(records).toEqual({
      ...NO_RECORD_CHANGES,
      updated: [{ type: "row", id: "1500", fields: ["done", "tags"] }],
    });
    expect(warnings).toContainEqual(expect.stringContaining(TOO_LARGE));
    expect(found.map(({ id }) => id)).toEqual(["1500"]);
  },
);

function observe(rows, change) {
  const { executor, declare } = setUp();
  executor.exposeRecords(() => rows, { fields: (row) => row });
  declare("act", { run: () => void change() });
  return executor.call("act");
}

test.each([
  ["10,000 rows with small nested objects", 10_000, () => ({ city: "Oslo" })],
  ["rows with 10 MB of their own data", 200, () => ({ text: "x".repeat(50_000) })],
])("%s are compared whole, though they share a small object", async (_, count, own) => {
  const owner = { bio: "x".repeat(1_000) };
  const rows = range(count, (id) => ({ id, details: { owner, ...own(), last: 1 } }));
  const { changed, warnings } = await observe(rows, () => rows.at(-1).details.last++);
  expect(changed.records.updated).toEqual([{ id: `${count - 1}`, fields: ["details"] }]);
  expect(warnings).toBeUndefined();
});

test("a row whose lines refer back to it is compared whole", async () => {
  const rows = range(1_000, (id) => ({ id, lines: [] }));
  for (const row of rows) row.lines.push({ row, amount: 1 });
  const { changed, warnings } = await observe(rows, () => rows[999].lines[0].amount++);
  expect(changed.records.updated).toEqual([{ id: "999", fields: ["lines"] }]);
  expect(warnings).toBeUndefined();
});

test("a field that is left out of only one snapshot is not a change", async () => {
  const shared = { numbers: range(100_000, () => 0) };
  const rows = range(3, (id) => ({ id, shared }));
  const { changed, warnings } = await observe(rows, () =>
    rows.unshift(...range(10, (id) => ({ id: `new${id}`, shared }))),
  );
  expect(changed.records).toMatchObject({ updated: [], removed: [] });
  expect(warnings).toEqual([`Records: the field "shared" ${TOO_LARGE}.`]);
});

test("changes next to a reference to the list are still seen", async () => {
  const rows = range(1_000, (id) => ({ id, details: { deep: [range(150, () => 0)] } }));
  for (const row of rows) row.place = { list: rows, column: "open", tags: [] };
  const { changed, warnings } = await observe(rows, () => {
    rows[0].place.column = "done";
    rows[500].place.tags.push("late");
    rows[999].details.deep[0][149]++;
  });
  expect(changed.records.updated).toEqual([
    { id: "0", fields: ["place"] },
    { id: "500", fields: ["place"] },
    { id: "999", fields: ["details"] },
  ]);
  expect(warnings).toEqual([`Records: the field "place" ${TOO_LARGE}.`]);
});

test("later calls read little of an outlined field, and compare it whole once it has shrunk", async () => {
  const { executor, declare } = setUp();
  let reads = 0;
  const shared = range(50_000, () => ({ toJSON: () => (reads++, 0) }));
  executor.exposeRecords(() => range(40, (id) => ({ id })), {
    fields: () => ({ deep: [[shared]] }),
  });
  declare("act", { run: () => void (shared[0] = [shared.length]) });
  executor.describe();
  const readsAtFirst = reads;
  executor.describe();
  expect(reads - readsAtFirst).toBeLessThan(readsAtFirst / 5);

  shared.length = 1_000;
  const { changed, warnings } = await executor.call("act");
  expect(changed.records.updated[0]).toEqual({ id: "0", fields: ["deep"] });
  expect(warnings).toBeUndefined();
});

test("every field that is left out is named", async () => {
  const shared = range(200_000, () => 0);
  const { warnings } = await observe(
    range(10, (id) => ({ id, a: shared, b: shared, c: shared })),
    () => {},
  );
  expect(warnings.toSorted()).toEqual(
    ["a", "b", "c"].map((name) => `Records: the field "${name}" ${TOO_LARGE}.`),
  );
});

test("the start of one very large value is still compared", async () => {
  const rows = [{ id: 1, body: { version: 1, text: "x".repeat(2_000_000) } }];
  const { changed, warnings } = await observe(rows, () => rows[0].body.version++);
  expect(changed.records.updated).toEqual([{ id: "1", fields: ["body"] }]);
  expect(warnings).toEqual([`Records: the field "body" ${TOO_LARGE}.`]);
});

test("a view that is too large to compare does not make another page a deletion", async () => {
  const { executor, declare } = setUp();
  const view = { text: "x".repeat(2_000_000), page: 1 };
  executor.exposeRecords(() => [{ id: view.page }], { view, fields: () => ({}) });
  declare("next", { run: () => view.page++ });
  const { changed, warnings } = await executor.call("next");
  expect(changed.records).toEqual(NO_RECORD_CHANGES);
  expect(warnings).toEqual([expect.stringContaining(`\`view\` ${TOO_LARGE}`)]);
});

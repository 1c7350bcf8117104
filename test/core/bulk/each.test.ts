import { expect, test, vi } from "vitest";
import * as z from "zod";
import { settle } from "../../support/executor.ts";
import { shop } from "../../support/shop.ts";

const params = z.object({ note: z.string().describe("Why"), copies: z.number().default(1) });

function bulk(declared, options) {
  const app = shop(options);
  const run = app.pay({ many: true, params, ...declared });
  const call = (args) => app.executor.call("pay", args);
  return { ...app, call, ran: () => run.mock.calls.map(([args]) => args) };
}

test("each row gets its own values, and a param beside each is the default", async () => {
  const policy = vi.fn(() => "allow");
  const { call, ran } = bulk({}, { policy });
  const each = [
    { record: "a", note: "own", copies: "2" },
    { record: "b", note: null },
  ];
  expect((await call({ each, note: "shared" })).rows).toEqual({ ok: 2, failed: [] });
  expect(ran()).toEqual([
    { record: "a", note: "own", copies: 2 },
    { record: "b", note: "shared", copies: 1 },
  ]);
  expect(policy.mock.calls.slice(0, 2).map(([{ args }]) => args)).toEqual(ran());
});

test("an async schema, a list sent as text and unused forms are all taken", async () => {
  const { call, ran } = bulk({ params: params.refine(async () => true) });
  await call({ each: '[{"record":"a","note":"x"}]', records: [], where: null, count: 0 });
  expect(ran()).toEqual([{ record: "a", note: "x", copies: 1 }]);
});

test.each([
  [["a", "b"], " Do not repeat the rows that succeeded."],
  [["b"], ""],
])("the message for %j speaks only of successes that there were", async (records, advice) => {
  const { call } = bulk({ available: ({ record }) => record !== "b" });
  expect((await call({ records, note: "x" })).error.message).toBe(
    `1 of ${records.length} rows did not succeed: 1 failed. \`rows\` says why.${advice}`,
  );
});

const a = { record: "a", note: "x" };

test.each([
  [{ each: [a, { record: "b" }] }, 'each.1 (record "b"): note: '],
  [{ each: [a, { note: "x" }] }, "each.1.record: expected a record's id"],
  [{ each: [a, "b"] }, "each.1.record: expected a record's id"],
  [{ each: [a, a] }, 'each.1.record: "a" has an earlier entry'],
  [{ each: [a, { ...a, record: "b", total: 1 }] }, 'each.1 (record "b"): total: '],
  [{ each: [a], record: "b" }, "record: "],
  [{ each: a }, "each: expected a list"],
  [{ each: [a], records: ["b"] }, "exactly one list that is not empty: records or each or where"],
  [{ note: "x" }, "exactly one list"],
  [{ records: ["a"], note: "x", count: 3 }, "count: this goes only with `where`"],
])("%j runs nothing", async (args, message) => {
  const { call, ran } = bulk();
  expect([(await call(args)).error, ran()]).toEqual([
    { code: "INVALID_PARAMS", message: expect.stringContaining(message) },
    [],
  ]);
});

test("the schema states the limit, and requires no param that each may supply", async () => {
  const { executor, call } = bulk({}, { limits: { many: 1 } });
  const { properties, required } = executor.tools()[0].inputSchema;
  expect([properties.each.maxItems, properties.each.items.properties, required]).toEqual([
    1,
    { record: { type: "string" }, note: { type: "string" }, copies: { type: "number" } },
    [],
  ]);
  expect(properties.each.description).toContain("Every row needs note");
  expect((await call({ each: [a, { ...a, record: "b" }] })).error.code).toBe("LIMIT_EXCEEDED");
});

test.each([
  [z.object({ count: z.number(), each: z.string() }), { count: 2, each: "x" }],
  [z.object({ where: z.array(z.string()) }), { where: ["Oslo"] }],
  [z.looseObject({}), { count: 2, where: ["Oslo"] }],
])("a param that has the name of a form stays the action's own (%#)", async (own, args) => {
  const { call, ran } = bulk({ params: own });
  await call({ records: ["a"], ...args });
  expect(ran()).toEqual([{ record: "a", ...args }]);
});

test("summary is asked once for each set of values", async () => {
  const summary = ({ records, note }) => `Pay ${records.join("+")}: ${note}.`;
  const { call, prompts } = bulk({ confirm: "always", summary });
  const requests = prompts();
  void call({ each: [{ record: "a" }, { record: "b", note: "y" }, { record: "c" }], note: "x" });
  await settle();
  expect(requests[0].summary).toBe("Pay a+c: x.\nPay b: y.");
});

test("the preview, the receipt and the undo have each row's own values", async () => {
  const app = bulk({
    confirm: "always",
    expect: undefined,
    summary: ({ note }) => note,
    sets: ({ note }) => ({ note }),
    run: ({ record, note }) => app.change(record, { note }),
    undo: { run: ({ args, revert }) => app.change(args.record, revert) },
  });
  const requests = [];
  app.executor.onConfirm((request) => (requests.push(request), request.approve()));
  const { changed, undo } = await app.call({ each: [a, { record: "b", note: "y" }] });
  const moves = [{ values: { note: ["", "x"] } }, { values: { note: ["", "y"] } }];
  expect([requests[0].changes, changed.records.updated]).toMatchObject([moves, moves]);
  expect((await app.executor.undo(undo)).rows.ok).toBe(2);
  expect([requests[1].summary, app.orders.get("b").note]).toEqual(["x\ny", ""]);
});

test("the person may edit the values, but not the rows", async () => {
  const { call, prompts, ran } = bulk({ confirm: "always" });
  const requests = prompts();
  const receipt = call({ each: [a, { record: "b" }], note: "shared" });
  await settle();
  requests[0].approve({ args: { each: [a, { record: "c" }], note: "shared" } });
  await settle();
  expect(requests[1].problem).toContain("each: the rows cannot be changed");
  requests[1].approve({ args: { note: "edited" } });
  await receipt;
  expect(ran().map(({ note }) => note)).toEqual(["x", "edited"]);
});

test("a sensitive param goes beside each, and is masked wherever it was sent", async () => {
  const { call, executor, ran } = bulk({ sensitive: ["note"] });
  const refused = await call({ each: [{ record: "a", note: "first-secret" }] });
  expect(refused.error.message).toContain("note: this is sensitive");
  await call({ each: [{ record: "a", copies: 2 }], note: "second-secret" });
  expect(ran()).toEqual([{ record: "a", copies: 2, note: "second-secret" }]);
  executor.exposeState("said", () => "first-secret");
  const seen = [await executor.call("read_page"), executor.calls()[1].actor.getSnapshot().context];
  expect(JSON.stringify(seen)).not.toContain("-secret");
});

test("what the person supplies reaches every row, and no entry may hold it", async () => {
  const { call, executor, ran } = bulk({ ask: ["note"] });
  executor.onConfirm((request) => request.approve({ args: { note: "theirs" } }));
  expect((await call({ each: [a] })).error.message).toContain("the person supplies this");
  await call({ each: [{ record: "a", copies: 2 }, { record: "b" }] });
  expect(ran()).toEqual([
    { record: "a", copies: 2, note: "theirs" },
    { record: "b", copies: 1, note: "theirs" },
  ]);
});

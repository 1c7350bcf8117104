import { toStandardJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { expect, test } from "vitest";
import * as z from "zod";
import { settle, setUp } from "../../support/executor.js";
import { refused } from "../../support/receipts.js";

function send(params, args, fields = {}) {
  const { executor, declare } = setUp();
  executor.exposeRecords(() => [{ id: "1" }], { type: "order", fields: () => ({}) });
  const run = declare("act", { kind: "write", params, run: (parsed) => parsed, ...fields });
  return executor.call("act", args).then((receipt) => ({ ...receipt, runs: run.mock.calls }));
}

const a = z.object({ a: z.number() });
const b = z.object({ b: z.number().default(1) });
const tagged = z.discriminatedUnion("is", [
  a.extend({ is: z.literal("a") }),
  b.extend({ is: z.literal("b") }),
]);
const tree = z.object({
  get kids() {
    return z.array(tree);
  },
});
const aliased = (schema) => z.preprocess(({ old, ...rest }) => ({ b: old, ...rest }), schema);
const valibot = (schema) => toStandardJsonSchema(schema);
const top = (name, known) => `${name}: there is no such argument. Use only ${known}.`;
const inner = (path, known) => `${path}: there is no such key. Use only ${known}.`;
let serial = 0;

test.each([
  ["an object", a, { a: 1, x: 1 }, top("x", "a")],
  ["a null, which may mean to clear it", a, { a: 1, x: null }, top("x", "a")],
  ["arguments that needed tidying", a, { a: "1", x: 1 }, top("x", "a")],
  ["no params", undefined, { x: 1 }, "x: there is no such argument. Send none."],
  ["a nested object", z.object({ o: a.nullable() }), { o: { a: 1, x: 1 } }, inner("o.x", "a")],
  ["JSON text", z.object({ o: a }), { o: '{"a":1,"x":1}' }, inner("o.x", "a")],
  ["a list", z.object({ l: z.array(a) }), { l: [{ a: 1 }, { a: 1, x: 1 }] }, inner("l.1.x", "a")],
  ["a tuple", z.object({ l: z.tuple([a, b]) }), { l: [{ a: 1 }, { a: 1 }] }, inner("l.1.a", "b")],
  [
    "a record's value",
    z.object({ r: z.record(z.string(), a) }),
    { r: { k: { a: 1, x: 1 } } },
    inner("r.k.x", "a"),
  ],
  ["a recursive schema", tree, { kids: [{ kids: [], x: 1 }] }, inner("kids.0.x", "kids")],
  [
    "a tagged union",
    z.object({ u: tagged }),
    { u: { is: "a", a: 1, b: 2 } },
    inner("u.b", "a, is"),
  ],
  [
    "a plain union",
    z.object({ u: z.union([a, b]) }),
    { u: { a: 1, b: 2 } },
    "u.b: this cannot be used together with the other keys.",
  ],
  ["an intersection", z.object({ i: a.and(b) }), { i: { a: 1, x: 1 } }, inner("i.x", "a, b")],
  [
    "a transform that makes the same key",
    a.transform((it) => ({ x: it.a })),
    { a: 1, x: 2 },
    top("x", "a"),
  ],
  ["a preprocessor", aliased(b), { old: 2, x: 1 }, top("x", "b")],
  [
    "a default that differs each time",
    z.object({ n: z.number().default(() => ++serial) }),
    { x: 1 },
    top("x", "n"),
  ],
  ["an async schema", a.refine(async () => true), { a: 1, x: 1 }, top("x", "a")],
  [
    "valibot",
    valibot(v.object({ o: v.object({ a: v.number() }) })),
    { o: { a: 1, x: 1 } },
    inner("o.x", "a"),
  ],
])("a key that would be dropped is refused: %s", async (_, params, args, cause) => {
  expect(await send(params, args)).toEqual(refused("act", "INVALID_PARAMS", cause, { runs: [] }));
});

test.each([
  ["a loose object", a.loose(), { a: 1, x: { y: 1 } }, { a: 1, x: { y: 1 } }],
  ["a record", z.record(z.string(), z.number()), { x: 1 }, { x: 1 }],
  ["any value", z.object({ o: z.any() }), { o: { x: 1 } }, { o: { x: 1 } }],
  ["valibot's loose object", valibot(v.looseObject({})), { x: 1 }, { x: 1 }],
  ["a transform that renames", a.transform((it) => ({ x: it.a })), { a: 1 }, { x: 1 }],
  ["a preprocessor that renames", aliased(b), { old: 2 }, { b: 2 }],
  ["the same, to the default value", aliased(b), { old: 1 }, { b: 1 }],
  ["the same, in an async schema", aliased(b.refine(async () => true)), { old: 2 }, { b: 2 }],
  [
    "a union's renamed key",
    z.object({ u: z.union([a, b.transform((it) => it.b)]) }),
    { u: { b: 1 } },
    { u: 1 },
  ],
  [
    "null for another branch's key",
    z.object({ u: tagged }),
    { u: { is: "a", a: 1, b: null } },
    { u: { is: "a", a: 1 } },
  ],
  ["an intersection", z.object({ i: a.and(b) }), { i: { a: 1, b: 2 } }, { i: { a: 1, b: 2 } }],
])("a key that counts is accepted: %s", async (_, params, args, data) => {
  expect(await send(params, args)).toMatchObject({ ok: true, data });
});

test("a read ignores an unknown key only if it is null", async () => {
  expect(await send(a, { a: 1, x: null }, { kind: "read" })).toMatchObject({ data: { a: 1 } });
  expect((await send(a, { a: 1, x: 0 }, { kind: "read" })).error.code).toBe("INVALID_PARAMS");
});

test("a schema is parsed once for known keys, and a bounded number of times for others", async () => {
  let parses = 0;
  const params = z.object({ l: z.array(aliased(b)) }).refine(() => ++parses);
  const count = async (args) => {
    parses = 0;
    return [(await send(params, args)).ok, parses];
  };
  const keys = Array.from({ length: 5_000 }, (_, i) => [`k${i}`, 1]);
  expect(await count({ l: [{ b: 1 }] })).toEqual([true, 1]);
  expect(await count({ l: keys.map(() => ({ old: 2 })) })).toEqual([true, 3]);
  expect(await count({ l: [], ...Object.fromEntries(keys) })).toEqual([false, 52]);
});

test.each([
  [{ forRecords: "order" }, { record: "1", a: 1, total: 1 }, "total", "record, a"],
  [{ forRecords: "order" }, { record: "1", a: 1, records: ["2"] }, "records", "record, a"],
  [{ forRecords: "order", many: true }, { records: ["1"], a: 1, record: "2" }, "record", "records"],
  [{}, { record: "1", a: 1 }, "record", "a"],
])("with %j, the row's argument must be the right one: %j", async (fields, args, name, known) => {
  const { error, runs } = await send(a, args, fields);
  expect(error.message).toContain(`${name}: there is no such argument. Use only ${known}`);
  expect(runs).toEqual([]);
});

test.each([
  [{ each: [{ record: "1", a: 1, x: 1 }] }, "x: there is no such argument"],
  [{ each: [{ record: "1", a: 1 }], x: 1 }, "x: there is no such argument"],
  [{ where: [{ field: "id", op: "eq", value: "1", x: 1 }], count: 1, a: 1 }, 'and not "x"'],
])("a bulk call drops nothing either: %j", async (args, cause) => {
  const { error, runs } = await send(a, args, { forRecords: "order", many: true });
  expect([error.code, runs]).toEqual(["INVALID_PARAMS", []]);
  expect(error.message).toContain(cause);
});

test("a flow's step is refused like any other call", async () => {
  const { executor, declare } = setUp();
  const run = declare("step", { params: a });
  executor.register({
    id: "flow",
    desc: "flow",
    steps: [{ action: "step", args: { a: 1, x: 1 } }],
  });
  expect((await executor.call("flow")).error.message).toContain(top("x", "a"));
  expect(run).not.toHaveBeenCalled();
});

test("undo_call takes only a callId", async () => {
  const { executor, declare } = setUp();
  let count = 0;
  executor.exposeState("count", () => count);
  declare("add", { kind: "write", run: () => count++, undo: { run: () => count-- } });
  const { undo } = await executor.call("add");
  const { error } = await executor.call("undo_call", { callId: undo, records: ["1"] });
  expect([error.code, count]).toEqual(["INVALID_PARAMS", 1]);
  expect(error.message).toContain(top("records", "callId"));
  expect((await executor.call("undo_call", { callId: undo })).ok).toBe(true);
});

async function prompted(fields, args) {
  const { executor, declare, prompts } = setUp();
  const requests = prompts();
  declare("act", { confirm: "always", run: (parsed) => parsed, ...fields });
  const receipt = executor.call("act", args);
  await settle();
  return { receipt, requests };
}

test("an edit with an unknown key goes back to the person", async () => {
  const { requests } = await prompted({ params: a }, { a: 1 });
  requests[0].approve({ args: { a: 2, x: 1 } });
  await settle();
  expect(`${requests[1].problem}.`).toBe(top("x", "a"));
});

test("an edit keeps a key that a preprocessor reads", async () => {
  const params = aliased(a.extend({ b: z.number().optional() }));
  const { requests, receipt } = await prompted({ params }, { a: 1, old: 5 });
  requests[0].approve({ args: { ...requests[0].args, a: 2 } });
  expect((await receipt).data).toEqual({ a: 2, b: 5 });
});

test("with `ask`, an unknown key is refused before the person is asked, and an accepted one is kept", async () => {
  const params = z.object({ o: a, pin: z.string() });
  const strict = await prompted({ params, ask: ["pin"] }, { o: { a: 1, x: 1 }, y: 1 });
  expect((await strict.receipt).error.message).toContain(`Use only a; ${top("y", "o")}`);
  expect(strict.requests).toEqual([]);

  const loose = await prompted({ params: params.loose(), ask: ["pin"] }, { o: { a: 1 }, y: 1 });
  loose.requests[0].approve({ args: { pin: "9876" } });
  expect((await loose.receipt).data).toMatchObject({ o: { a: 1 }, y: 1 });
});

import { expect, test } from "vitest";
import * as z from "zod";
import { never, setUp, throwing } from "../../support/executor.js";
import { refused, succeeded } from "../../support/receipts.js";

const params = z.object({
  count: z.number().optional(),
  flag: z.boolean().optional(),
  text: z.string().optional(),
  note: z.string().nullable().optional(),
  ids: z.array(z.number()).optional(),
  range: z.object({ from: z.number(), to: z.number().optional() }).optional(),
  either: z.union([z.string(), z.number()]).optional(),
});

function send(args, options) {
  const { executor, declare } = setUp(options);
  declare("act", { params, run: (parsed) => parsed });
  return executor.call("act", args);
}

const nested = (depth) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;

test.each([
  [undefined, {}],
  [null, {}],
  ["", {}],
  ['{"count":3}', { count: 3 }],
  [JSON.stringify('{"count":3}'), { count: 3 }],
  [
    { count: "3", flag: "true" },
    { count: 3, flag: true },
  ],
  [{ flag: "false" }, { flag: false }],
  [{ count: null, note: null }, { note: null }],
  [{ ids: '[1,"2"]' }, { ids: [1, 2] }],
  [{ range: '{"from":"1","to":null}' }, { range: { from: 1 } }],
  [
    { count: "3", text: "4", either: "5" },
    { count: 3, text: "4", either: "5" },
  ],
])("%j has one reading", async (args, data) => {
  expect(await send(args)).toEqual(succeeded("act", { data }));
});

const wrong = (path, expected, received) =>
  `${path}: Invalid input: expected ${expected}, received ${received}`;
const unknown = (name) =>
  `${name}: there is no such argument. Use only ${Object.keys(params.shape).join(", ")}`;
const circular = {};
circular.self = circular;

test.each([
  [{ count: "" }, wrong("count", "number", "string")],
  [{ count: "3 apples" }, wrong("count", "number", "string")],
  [{ count: "0x10" }, wrong("count", "number", "string")],
  [{ count: "9007199254740993" }, wrong("count", "number", "string")],
  [{ count: "null" }, wrong("count", "number", "string")],
  [{ flag: "yes" }, wrong("flag", "boolean", "string")],
  [{ flag: 1 }, wrong("flag", "boolean", "number")],
  [{ ids: "1" }, wrong("ids", "array", "string")],
  [
    { text: 3, range: { from: null } },
    `${wrong("text", "string", "number")}; ${wrong("range.from", "number", "null")}`,
  ],
  ['{"__proto__":{"count":1}}', unknown("__proto__")],
  [nested(64), unknown("a")],
  ["[1]", "The arguments must be an object, not an array"],
  [3, "The arguments must be an object, not a number"],
  ['{"count":', "The arguments are not valid JSON (malformed or cut off)"],
  [circular, "The arguments are circular, so they are not JSON"],
  [{ count: NaN }, "The arguments hold NaN, which JSON has no form for"],
  [{ count: 1n }, "The arguments hold a bigint, which JSON has no form for"],
  [{ count: () => 1 }, "The arguments hold a function, which JSON has no form for"],
  [new Map([["count", 1]]), "The arguments hold a Map or a Set, which JSON has no form for"],
])("%o is invalid", async (args, cause) => {
  expect(await send(args)).toEqual(refused("act", "INVALID_PARAMS", `${cause}.`));
});

const TOO_LONG = "The arguments are longer than 256000 characters of JSON. Send less.";
const TOO_DEEP = "The arguments are nested more than 64 levels deep. Flatten them.";

test.each(
  [
    ["long text", JSON.stringify({ text: "x".repeat(256_000) }), TOO_LONG],
    ["a long object", { text: "x".repeat(256_000) }, TOO_LONG],
    ["a vast sparse array", { ids: Array(2 ** 31) }, TOO_LONG],
    ["deep text", nested(20_000), TOO_DEEP],
    ["a deep object", JSON.parse(nested(65)), TOO_DEEP],
  ].map(([name, args, cause]) => ({ name, args, cause })),
)("$name is over the limit", async ({ args, cause }) => {
  expect(await send(args)).toEqual(refused({ id: "act" }, "LIMIT_EXCEEDED", cause));
});

test("thousands of problems make a short message that counts the rest", async () => {
  const lines = Array.from({ length: 20 }, (_, i) => wrong(`ids.${i}`, "number", "boolean"));
  expect(await send({ ids: Array(5_000).fill(true) })).toEqual(
    refused("act", "INVALID_PARAMS", `${lines.join("; ")}; and 4980 more.`),
  );
});

test("changing the arguments after the call changes nothing", async () => {
  const args = { ids: [1] };
  const call = send(args);
  args.ids.push(2);
  expect(await call).toEqual(succeeded("act", { data: { ids: [1] } }));
});

test("a schema that throws or never answers refuses the call", async () => {
  const { executor, declare, advance } = setUp({ timeouts: { run: 500 } });
  declare("throws", { params: z.object({}).refine(throwing("no rule")) });
  declare("hangs", { params: z.object({}).refine(never) });
  const calls = Promise.all([executor.call("throws"), executor.call("hangs")]);
  await advance(500);
  expect(await calls).toEqual([
    refused("throws", "INVALID_PARAMS", "The schema threw: no rule."),
    refused("hangs", "INVALID_PARAMS", "Validation did not finish within 500 ms."),
  ]);
});

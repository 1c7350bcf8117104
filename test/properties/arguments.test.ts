import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { setUp } from "../support/executor.ts";
import { awkwardName, forAll, UNHURRIED } from "./settings.ts";

const limits = { args: 20_000, data: 500 };
// A message quotes up to 2,000 characters of problems, and JSON may write each as six.
const MAX_MESSAGE = 2_200;
const MAX_RECEIPT = 6 * MAX_MESSAGE;

const text = fc.oneof(
  fc.string(),
  fc.string({ unit: "binary" }),
  fc.constantFrom("\ud800", "[masked]"),
);
const name = fc.oneof(fc.constantFrom("value", "count", "list", "record"), awkwardName, text);
const objectOf = (inner) => fc.dictionary(name, inner, { maxKeys: 5, noNullPrototype: true });
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.jsonValue({ maxDepth: 1, stringUnit: "binary" }),
    text,
    fc.array(tie("json"), { maxLength: 3 }),
    objectOf(tie("json")),
    tie("json").map((inner) => JSON.stringify(inner)),
  ),
}));

const nested = (depth) => `{"value":${"[".repeat(depth)}${"]".repeat(depth)}}`;
const outsized = fc.oneof(
  fc.constantFrom(3_000, 19_000, 21_000).map((length) => ({ ["k".repeat(length)]: 1 })),
  fc.constantFrom(62, 63, 64, 9_000).map(nested),
  fc
    .tuple(text, fc.nat(3_000))
    .map(([unit, times]) => ({ [unit.repeat(times)]: unit.repeat(times) })),
  fc.nat(5_000).map((length) => ({ list: Array.from({ length }, () => "x") })),
);

/** The ways in which a model may deliver a value. */
const delivered = (values) =>
  fc.tuple(values, fc.nat(4), fc.nat()).map(([value, form, cut]) => {
    const once = JSON.stringify(value);
    return [value, value, once, JSON.stringify(once), once.slice(0, cut % once.length)][form];
  });

const SCHEMAS = {
  none: undefined,
  loose: z.looseObject({}),
  strict: z.strictObject({ value: z.unknown().optional() }),
  typed: z.object({ count: z.number().optional(), list: z.array(z.number()).default([]) }),
};

const REFUSALS = ["INVALID_PARAMS", "LIMIT_EXCEEDED", "ACTION_NOT_FOUND"];

function expectPlainAndBounded(receipt) {
  const written = JSON.stringify(receipt);
  // `toStrictEqual` would take a key named "constructor" for the object's class.
  expect(isDeepStrictEqual(JSON.parse(written), receipt)).toBe(true);
  expect(written.length).toBeLessThanOrEqual(MAX_RECEIPT);
  expect(receipt.error?.message.length ?? 0).toBeLessThanOrEqual(MAX_MESSAGE);
  expect(JSON.stringify(receipt.data ?? null).length).toBeLessThanOrEqual(limits.data);
}

test("any JSON or text as arguments gives one plain, bounded receipt", UNHURRIED, () => {
  const given = fc.record({
    args: fc.oneof(delivered(objectOf(json)), delivered(json), text, outsized),
    action: fc.constantFrom(...Object.keys(SCHEMAS), "row_action", "read_page"),
  });
  return forAll(given, 300, async ({ args, action }) => {
    const { executor, errors, declare } = setUp({ limits });
    executor.exposeRecords(() => [{ id: "" }, { id: 0 }], { fields: () => ({}) });
    const run = declare("echo", {
      params: SCHEMAS[action],
      forRecords: action === "row_action" || undefined,
      run: (it) => it,
    });

    const receipt = await executor.call(action === "read_page" ? action : "echo", args);

    expectPlainAndBounded(receipt);
    expect(executor.calls().map((call) => call.receipt)).toEqual([receipt]);
    expect(receipt.error?.code).toBeOneOf([undefined, ...REFUSALS]);
    expect(run).toHaveBeenCalledTimes(receipt.ok && action !== "read_page" ? 1 : 0);
    expect(errors).toEqual([]);
    expect(Object.keys(Object.prototype)).toEqual([]);
  });
});

test("the person is shown the very arguments that run", UNHURRIED, () =>
  forAll(json, 150, async (value) => {
    const { executor, declare } = setUp();
    const run = declare("save", { params: SCHEMAS.strict, confirm: "always" });
    let shown;
    executor.onConfirm((request) => {
      shown = JSON.stringify(request.args);
      request.approve();
    });

    await executor.call("save", { value });

    expect(shown).toBe(JSON.stringify({ value }));
    expect(run.mock.calls.map(([args]) => JSON.stringify(args))).toEqual([shown]);
  }),
);

// No encoding changes these digits, so they show wherever part of a secret does.
const TELLTALE = "73914682";

const secretLeaf = fc.oneof(
  fc.tuple(text, text).map((around) => around.join(TELLTALE)),
  fc.nat(3_000).map((length) => TELLTALE + "x".repeat(length)),
  fc.constantFrom(Number(TELLTALE), -Number(TELLTALE), Number(`${TELLTALE}.5`), TELLTALE),
);
const secret = fc.oneof(
  secretLeaf,
  fc.array(secretLeaf, { minLength: 1, maxLength: 3 }),
  fc.dictionary(name, secretLeaf, { minKeys: 1, maxKeys: 4, noNullPrototype: true }),
);

const leavesOf = (value) => (typeof value === "object" ? Object.values(value) : [value]);
const QUOTES = {
  plain: (value) => leavesOf(value).join(" and "),
  json: (value) => JSON.stringify({ value }),
  url: (value) =>
    leavesOf(value)
      .map((it) => `/login?${new URLSearchParams({ it })}`)
      .join(" "),
};

/** Each is a way for a careless app to repeat the secret. */
const SPILLS = {
  data: (say) => ({ run: (args) => ({ args, said: say(args), [say(args)]: true }) }),
  throw: (say) => ({ run: (args) => Promise.reject(new Error(say(args))) }),
  check: (say) => ({ expect: { desc: "Open", check: ({ args }) => ({ fail: say(args) }) } }),
  schema: (say) => ({
    params: z.looseObject({ pin: z.unknown() }).superRefine((args, context) => {
      context.addIssue({ code: "custom", message: say(args) });
    }),
  }),
  page: (say, page) => ({ run: (args) => void page.push({ id: say(args), pin: args.pin }) }),
  policy: () => ({}),
  decline: () => ({ confirm: "always" }),
  edit: () => ({ confirm: "always", run: (args) => args }),
};

test("a sensitive value reaches no receipt, actor or inspector", UNHURRIED, () => {
  const given = fc.record({
    sent: secret.chain((pin) => fc.tuple(fc.constant(pin), delivered(fc.constant({ pin })))),
    spill: fc.constantFrom(...Object.keys(SPILLS)),
    quote: fc.constantFrom(...Object.keys(QUOTES)),
    inFlow: fc.boolean(),
  });
  return forAll(given, 250, async ({ sent: [pin, args], spill, quote, inFlow }) => {
    const say = (parsed) => QUOTES[quote](parsed.pin);
    const seen = [];
    const { executor, declare } = setUp({
      limits,
      policy: (request) => (spill === "policy" ? { deny: say(request.args) } : "allow"),
      inspect: ({ event, snapshot }) => seen.push(event, snapshot?.context, snapshot?.output),
    });
    const page = [];
    executor.exposeRecords(() => page, { label: ({ id }) => id, fields: (it) => it });
    executor.exposeState("last", () => page.at(-1));
    executor.onConfirm((request) =>
      spill === "edit" ? request.approve({ args: { pin } }) : request.decline(say(request.args)),
    );
    const fields = { params: z.object({ pin: z.unknown() }), sensitive: ["pin"] };
    declare("unlock", { ...fields, ...SPILLS[spill](say, page) });
    const steps = [{ action: "unlock", args: (it) => it }];
    executor.register({ id: "flow", desc: "Unlock.", ...fields, steps });

    const first = spill === "edit" ? { pin: "none" } : args;
    const receipt = await executor.call(inFlow ? "flow" : "unlock", first);

    expectPlainAndBounded(receipt);
    expect(JSON.stringify([receipt, seen, executor.calls()])).not.toContain(TELLTALE);
  });
});

// @vitest-environment jsdom
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import Ajv2020 from "ajv/dist/2020";
import { toToolSet } from "surehand/gateway";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { CASES } from "../providers/schemaCases.ts";
import { settle, setUp } from "../support/executor.ts";
import { exposeToPolyfill } from "./polyfill.ts";

const metaSchema = new Ajv2020();

/** It throws unless the schema passes the meta-schema of 2020-12, and its references resolve. */
function validatorOf(schema) {
  void metaSchema.validateSchema(schema, true);
  const options = { meta: false, validateSchema: false, strict: false, validateFormats: false };
  return new Ajv2020(options).compile(schema);
}

/** A converter that gives this schema, whichever dialect it is asked for. */
const giving = (schema) => ({
  "~standard": {
    validate: (value) => ({ value }),
    jsonSchema: { input: () => ({ type: "object", ...schema }) },
  },
});
const inDraft7 = (params) => ({
  "~standard": {
    ...params["~standard"],
    jsonSchema: { input: () => params["~standard"].jsonSchema.input({ target: "draft-07" }) },
  },
});

async function offer(fields) {
  const page = setUp();
  page.executor.exposeRecords(() => [{ id: "r1" }], { fields: () => ({}) });
  const run = page.declare("act", fields);
  const agent = exposeToPolyfill(page.executor);
  return { ...page, run, agent, schema: (await agent.tool("act")).inputSchema };
}

describe.each([
  ["2020-12", (params) => params],
  ["draft 7", inDraft7],
])("from a converter that writes %s", (_, inDialect) => {
  // Draft 4 is older than either dialect, and only the gateway repairs it.
  const cases = Object.entries(CASES).filter(([name]) => name !== "draft_4");

  test.each(cases)("%s is valid 2020-12, and accepts its arguments", async (_, [params, args]) => {
    const { schema, agent } = await offer({ params: inDialect(params) });
    expect(validatorOf(schema)(args)).toBe(true);
    expect(JSON.stringify(schema)).not.toMatch(/"(definitions|additionalItems|\$schema)":/);
    expect(await agent.call("act", args)).toMatchObject({ ok: true });
  });

  test("a tuple keeps its order and its length, and a model's slips in it are corrected", async () => {
    const params = z.object({ at: z.tuple([z.string(), z.number()], z.boolean()) });
    const { schema, agent, run } = await offer({ params: inDialect(params) });
    const tuples = [["a", 1], ["a", 1, true], [1, "a"], ["a"], ["a", 1, 2]];
    expect(tuples.map((at) => validatorOf(schema)({ at }))).toEqual([
      true,
      true,
      false,
      false,
      false,
    ]);
    await agent.call("act", { at: ["1", "2", "true"] });
    expect(run.mock.calls[0][0]).toEqual({ at: ["1", 2, true] });
  });

  test("an empty union accepts nothing", async () => {
    const { schema } = await offer({ params: inDialect(z.object({ x: z.union([]).optional() })) });
    expect([{}, { x: 1 }].map((args) => validatorOf(schema)(args))).toEqual([true, false]);
  });
});

test.each([
  [
    "a reference into a tuple",
    {
      properties: {
        a: { type: "array", items: [{ type: "number" }] },
        b: { $ref: "#/properties/a/items/0" },
      },
    },
    { b: 1 },
    { b: "1" },
  ],
  [
    "definitions whose names need escaping",
    {
      properties: {
        a: { $ref: "#/definitions/a%20b" },
        b: { $ref: "#/definitions/a~1b" },
        c: { $ref: "#/$defs/5%" },
      },
      definitions: { "a b": { type: "number" }, "a/b": { type: "string" } },
      $defs: { "5%": { type: "null" } },
    },
    { a: 1, b: "b", c: null },
    { b: 1 },
  ],
  [
    "a definition that is named by its $id",
    { properties: { a: { $ref: "Count" } }, definitions: { n: { $id: "Count", type: "number" } } },
    { a: 1 },
    { a: "1" },
  ],
  [
    "an anchor",
    {
      properties: { a: { $ref: "#count" } },
      definitions: { n: { $id: "#count", type: "number" } },
    },
    { a: 1 },
    { a: "1" },
  ],
  ["a dependency on a name", { dependencies: { a: ["b"] } }, { a: 1, b: 1 }, { a: 1 }],
  ["a dependency on a schema", { dependencies: { a: { required: ["b"] } } }, { b: 1 }, { a: 1 }],
  [
    "params and values that look like keywords",
    { properties: { definitions: { const: { items: [1], $ref: "#" } }, items: { type: "null" } } },
    { definitions: { items: [1], $ref: "#" }, items: null },
    { definitions: {} },
  ],
])("draft 7 with %s keeps its meaning", async (_, given, valid, invalid) => {
  const { schema } = await offer({ params: giving(given) });
  expect(schema).not.toHaveProperty("dependencies");
  expect([valid, invalid].map((args) => validatorOf(schema)(args))).toEqual([true, false]);
});

const treeOf = (object, child = (tree) => tree) => {
  const tree = object({
    name: z.string(),
    get children() {
      return z.array(child(tree)).optional();
    },
  });
  return tree;
};
const LazyTree = z.lazy(() =>
  z.object({ name: z.string(), children: z.array(LazyTree).optional() }),
);
const ValibotTree = v.strictObject({
  name: v.string(),
  children: v.optional(v.array(v.lazy(() => ValibotTree))),
});
const node = ($ref) => ({
  type: "object",
  properties: { name: { type: "string" }, children: { type: "array", items: { $ref } } },
  required: ["name"],
  additionalProperties: false,
});

const TREES = {
  "a zod object": treeOf(z.object),
  "a strict object": treeOf(z.strictObject),
  "a lazy root": LazyTree,
  "a named root": treeOf(z.object).meta({ id: "Tree" }),
  "a union of items": treeOf(z.object, (tree) => z.union([z.number(), tree])),
  "described items in draft 7": inDraft7(treeOf(z.object, (tree) => tree.describe("A child"))),
  "a Valibot object": toStandardJsonSchema(ValibotTree),
  "a lazy Valibot root": toStandardJsonSchema(v.lazy(() => ValibotTree)),
  "a root that is named by its $id": giving({ $id: "Tree", ...node("Tree") }),
  "a union at the root": giving({
    anyOf: [{ $ref: "#/$defs/node" }, { required: ["link"] }],
    $defs: { node: node("#") },
  }),
};

test("a many action whose params are one of two shapes takes either, also inside each", async () => {
  const [params, args] = CASES.union_at_root;
  const accepts = validatorOf((await offer({ forRecords: true, many: true, params })).schema);
  expect(accepts({ records: ["r1"], ...args })).toBe(true);
  expect(accepts({ each: [{ record: "r1", ...args }] })).toBe(true);
});

describe.each([
  ["forRecords", { forRecords: true }, { record: "r1" }],
  ["record", { record: "r1" }, { record: "r1" }],
  ["many", { forRecords: true, many: true }, { records: ["r1"] }],
])("with %s", (_, fields, row) => {
  const tree = { name: "a", children: [{ name: "b", children: [{ name: "c" }] }] };

  test.each(Object.entries(TREES))("%s needs the row at the top only", async (_, params) => {
    const { executor, schema, agent, run } = await offer({ ...fields, params });
    const translated = await toToolSet(executor.tools()).act.inputSchema.jsonSchema;
    // With `each` nothing is required, so what misses one branch of a union may fit another.
    const isLoose = fields.many && schema.anyOf;
    const wrong = isLoose ? { records: "r1" } : { ...row, name: "a", children: [{ name: 1 }] };
    for (const accepts of [schema, translated].map(validatorOf)) {
      expect(accepts({ ...row, ...tree })).toBe(true);
      // The choice between the forms of a `many` action is put in words.
      expect(accepts(fields.many ? { each: [{ record: "r1", ...tree }] } : tree)).toBe(
        !!fields.many,
      );
      expect(accepts(wrong)).toBe(false);
    }
    expect(await agent.call("act", { ...row, ...tree })).toMatchObject({ ok: true });
    expect(run.mock.calls[0][0]).toMatchObject(tree);
  });

  test.each([
    ["a list", z.partialRecord(z.enum(["size"]), z.number())],
    ["a pattern", z.record(z.string().regex(/^s/), z.number())],
    ["a count", giving({ minProperties: 1, maxProperties: 1 })],
  ])("params whose names must fit %s leave room for the row", async (_, params) => {
    const accepts = validatorOf((await offer({ ...fields, params })).schema);
    expect(accepts({ ...row, size: 1 })).toBe(true);
    expect(accepts({ ...row, size: 1, other: 1, a: 1, b: 1, c: 1 })).toBe(false);
  });
});

describe("a param that the person supplies", () => {
  test("is hidden at the top only, and the prompt's schema is whole", async () => {
    const { executor, schema, prompts } = await offer({
      params: treeOf(z.strictObject),
      ask: ["name"],
    });
    const accepts = validatorOf(schema);
    expect(accepts({ children: [{ name: "b" }] })).toBe(true);
    expect(accepts({ children: [{}] })).toBe(false);

    const requests = prompts();
    void executor.call("act", { children: [] });
    await settle();
    expect(validatorOf(requests[0].inputSchema)({ name: "a", children: [{ name: "b" }] })).toBe(
      true,
    );
  });

  test("can be what another param refers to", async () => {
    const params = giving({
      properties: { pin: { type: "number" }, count: { $ref: "#/properties/pin" } },
    });
    const { schema } = await offer({ params, ask: ["pin"] });
    expect([{ count: 1 }, { count: "1" }].map((args) => validatorOf(schema)(args))).toEqual([
      true,
      false,
    ]);
  });
});

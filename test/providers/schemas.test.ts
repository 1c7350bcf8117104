import { jsonSchema, streamText } from "ai";
import { Ajv2020 } from "ajv/dist/2020.js";
import { createExecutor } from "surehand";
import { toToolSet } from "surehand/gateway";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { addTask, messageOf, user } from "../gateway/harness.ts";
import { anthropic } from "./dialects/anthropic.ts";
import { google } from "./dialects/google.ts";
import { openai } from "./dialects/openai.ts";
import { setUp } from "./harness.ts";
import { dialects, mockProvider } from "./mockProvider.ts";
import { CASES } from "./schemaCases.ts";

function pageWith(params) {
  const executor = createExecutor();
  const run = vi.fn();
  executor.register({ id: "act", desc: "Act.", params, run });
  return { executor, run, tools: executor.tools() };
}

const callIn = (chunks) => chunks.find(({ type }) => type === "tool-input-available");
const schemaIn = (sent) => sent.tools.find(({ name }) => name === "act").schema;

/** The name that a model finds for a param by reading the descriptions. */
const nameFor = (name, { properties }) =>
  Object.keys(properties).find((key) => properties[key].description?.includes(`"${name}"`));

const Order = z.object({
  名称: z.string(),
  数量: z.number(),
  lines: z.array(z.object({ "Größe (cm)": z.number() })),
  labels: z.record(z.string(), z.string()),
});
const order = { 名称: "茶", 数量: 2, lines: [{ "Größe (cm)": 3 }], labels: { 名称: "kept" } };

function orderFor(schema) {
  return {
    [nameFor("名称", schema)]: "茶",
    [nameFor("数量", schema)]: 2,
    lines: [{ [nameFor("Größe (cm)", schema.properties.lines.items)]: 3 }],
    labels: { 名称: "kept" },
  };
}

describe.each(dialects)("$name", (dialect) => {
  test.each(Object.entries(CASES))(
    "%s is accepted, and its call runs",
    async (_, [params, args]) => {
      const { executor, run, tools } = pageWith(params);
      const { ask, provider } = setUp(dialect, [{ calls: [{ name: "act", args }] }]);
      const chunks = await ask([user("Hi")], { tools });
      expect(provider.rejections()).toEqual([]);
      expect(provider.requests[0].tools.map(({ name }) => name)).toEqual(["act", "read_page"]);

      expect(await executor.call("act", callIn(chunks).input)).toMatchObject({ ok: true });
      expect(run.mock.calls[0][0]).toEqual(args);
    },
  );

  test.each(["union_at_root", "recursive_root", "tuple", "record_of_enum"])(
    "a many action with %s is accepted, and runs the values in each",
    async (name) => {
      const [params, values] = CASES[name];
      const executor = createExecutor();
      const run = vi.fn();
      executor.exposeRecords(() => [{ id: "r1" }], { fields: () => ({}) });
      executor.register({ id: "act", desc: "Act.", forRecords: true, many: true, params, run });
      const args = { each: [{ record: "r1", ...values }] };
      const { ask, provider } = setUp(dialect, [{ calls: [{ name: "act", args }] }]);
      const chunks = await ask([user("Hi")], { tools: executor.tools() });
      expect(provider.rejections()).toEqual([]);
      const offered = JSON.stringify(schemaIn(provider.requests[0]).properties.each);
      for (const key of Object.keys(args.each[0])) expect(offered).toContain(`"${key}":`);

      await executor.call("act", callIn(chunks).input);
      expect(run.mock.calls[0][0]).toEqual(args.each[0]);
    },
  );

  test("params with other than ASCII names run under the app's, and replay under the model's", async () => {
    const { executor, run, tools } = pageWith(Order);
    const { ask, provider } = setUp(dialect, (sent) =>
      sent.items.length > 1
        ? "Done."
        : { thinking: "Hm.", calls: [{ name: "act", args: orderFor(schemaIn(sent)) }] },
    );
    const chunks = await ask([user("Hi")], { tools });
    const { toolCallId, input, providerMetadata } = callIn(chunks);
    const output = await executor.call("act", input);
    expect(run.mock.calls[0][0]).toEqual(order);
    expect(JSON.stringify(providerMetadata)).not.toContain("茶");

    const reply = await messageOf([
      ...chunks,
      { type: "tool-output-available", toolCallId, output },
    ]);
    // The second time, the tool has unmounted.
    for (const toolsNow of [tools, [addTask]]) {
      await ask([user("Hi"), reply], { tools: toolsNow });
      const { items, body } = provider.requests.at(-1);
      const replayed = items.find(({ kind }) => kind === "call").input;
      expect(JSON.stringify(replayed)).toBe(
        JSON.stringify(orderFor(schemaIn(provider.requests[0]))),
      );
      expect(JSON.stringify(body)).not.toContain("renamed");
    }
    expect(provider.rejections()).toEqual([]);
  });

  test("a route with toToolSet gets the app's names too", async () => {
    const { model } = mockProvider(dialect, (sent) => ({
      calls: [{ name: "act", args: orderFor(schemaIn(sent)) }],
    }));
    const reply = streamText({ model, prompt: "Hi", tools: toToolSet(pageWith(Order).tools) });
    expect((await reply.toolCalls).map(({ input }) => input)).toEqual([order]);
  });

  test("a tool that cannot be expressed is left out and logged once, and the rest are sent", async () => {
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    const { ask, provider } = setUp(dialect, () => "Done.");
    const tools = [...pageWith(z.object({ x: z.never() })).tools, addTask];
    for (const text of ["One", "Two"]) await ask([user(text)], { tools });
    expect(provider.rejections()).toEqual([]);
    expect(provider.requests[1].tools.map(({ name }) => name)).toEqual(["read_page", "add_task"]);
    expect(log.mock.calls).toEqual([
      [
        'Surehand gateway: The tool "act" is not offered to the model, because it requires a param that no value can satisfy.',
      ],
    ]);
  });
});

test.each(Object.entries(CASES))(
  "the translation of %s allows its arguments",
  (_, [params, args]) => {
    const schema = toToolSet(pageWith(params).tools).act.inputSchema.jsonSchema;
    expect(new Ajv2020({ strict: false, validateSchema: false }).validate(schema, args)).toBe(true);
  },
);

test("what a translation lets through, the app's own schema still refuses", async () => {
  const { executor, run, tools } = pageWith(CASES.tuple[0]);
  const { ask } = setUp(openai, [{ calls: [{ name: "act", args: { x: [true, "a"] } }] }]);
  const receipt = await executor.call("act", callIn(await ask([user("Hi")], { tools })).input);
  expect(receipt.error.code).toBe("INVALID_PARAMS");
  expect(run).not.toHaveBeenCalled();
});

test.each([
  [anthropic, CASES.draft_4[0], "it is not JSON Schema 2020-12"],
  [anthropic, Order, "a property's name is not allowed"],
  [openai, CASES.tuple[0], "an array has no items"],
  [openai, CASES.array_without_items[0], "an array has no items"],
  [openai, CASES.union_at_root[0], "the root is a combination"],
  [google, CASES.empty_in_enum[0], "an enum holds an empty string"],
  [google, CASES.array_of_anything[0], "a node has no type"],
  [google, CASES.record_of_enum[0], "a required name is no property"],
])("$0.name refuses an untranslated schema: $2", async (dialect, params, fault) => {
  const { model, rejections } = mockProvider(dialect, ["Done."]);
  const act = { inputSchema: jsonSchema(pageWith(params).tools[0].inputSchema) };
  await streamText({ model, prompt: "Hi", tools: { act }, onError() {} }).consumeStream();
  expect(rejections()).toEqual([`Invalid schema for act: ${fault}.`]);
});

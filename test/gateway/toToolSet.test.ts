import { streamText } from "ai";
import { createExecutor } from "surehand";
import { toToolSet } from "surehand/gateway";
import { expect, test } from "vitest";
import * as z from "zod";
import { startProvider } from "../support/provider.ts";
import { addTask } from "./harness.ts";

async function run(tools, reply) {
  const { model, requests } = await startProvider([reply]);
  const result = streamText({ model, prompt: "Hi", tools: toToolSet(tools) });
  return { calls: await result.toolCalls, results: await result.toolResults, ...requests[0] };
}

test("an executor's tools reach the provider as they are, and a call is left to the page", async () => {
  const executor = createExecutor();
  const params = z.object({ text: z.string(), due: z.string().optional() });
  executor.register({ id: "add_task", desc: "Add a task.", params, run: () => {} });

  const reply = { calls: [{ name: "add_task", args: { text: 7 } }] };
  const { tools, calls, results } = await run(executor.tools(), reply);
  expect(tools.map((tool) => tool.function)).toEqual(
    executor.tools().map(({ name, description, inputSchema }) => ({
      name,
      description,
      parameters: inputSchema,
      strict: false,
    })),
  );
  expect(calls).toMatchObject([{ toolName: "add_task", input: { text: 7 }, dynamic: true }]);
  expect(results).toEqual([]);
});

test("only a tool's three fields are read, and its schema always has properties", async () => {
  const extras = { type: "provider", id: "openai.web_search", execute: "x", strict: true };
  const { tools } = await run([{ ...addTask, ...extras, inputSchema: { type: "object" } }], "Hi");
  const parameters = { type: "object", properties: {} };
  expect(tools).toEqual([
    {
      type: "function",
      function: { name: "add_task", description: "Add a task.", parameters, strict: false },
    },
  ]);
});

test("no tools make an empty set, and a bad list throws", () => {
  expect(toToolSet(undefined)).toEqual({});
  expect(() => toToolSet([null])).toThrow("tools[0] must be an object");
});

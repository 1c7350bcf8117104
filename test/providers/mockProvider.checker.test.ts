import { jsonSchema, streamText } from "ai";
import { expect, test } from "vitest";
import { conversationFault } from "./conversationRules.ts";
import { anthropic } from "./dialects/anthropic.ts";
import { bedrockAnthropic, bedrockLlama } from "./dialects/bedrock.ts";
import { google } from "./dialects/google.ts";
import { mistral } from "./dialects/mistral.ts";
import { openai } from "./dialects/openai.ts";
import { mockProvider } from "./mockProvider.ts";

// The other tests rely on these refusals to show that a request is valid.

const said = (role, text = "Hi") => ({ kind: "text", role, text });
const call = (input = {}) => ({ kind: "call", id: "a", name: "add_task", input });
const result = { kind: "result", id: "a", text: "{}" };

test.each([
  ["No result for a.", [call()]],
  ["No result for a.", [call(), said("user"), result]],
  ["The result for a answers no open call.", [call(), result, result]],
  ["Two calls have the id a.", [call(), result, call(), result]],
  ["The input of a is not an object.", [call('{"text":'), result]],
  ["A text block is blank.", [said("assistant", " "), said("user")]],
  ["The conversation must end with the user or with a result.", [said("assistant")]],
])("every provider refuses a conversation with: %s", (fault, items) => {
  expect(conversationFault({ items: [said("user"), ...items] })).toBe(fault);
});

async function send(provider, messages, rest = {}) {
  const reply = streamText({ model: provider.model, messages, onError() {}, ...rest });
  await reply.consumeStream();
  return provider.requests.at(-1).rejected ?? (await reply.response).messages;
}

test("Claude refuses a thinking block once anything before it has changed", async () => {
  const provider = mockProvider(anthropic, () => ({ thinking: "Hm.", text: "Yes." }));
  const question = (content) => ({ role: "user", content });
  const reply = await send(provider, [question("One")]);
  const after = (first) => [question(first), ...reply, question("Two")];
  const refusal = "messages.1: The block is bound to a different conversation.";

  expect(await send(provider, after("One"))).toHaveLength(1);
  expect(await send(provider, after("Changed"))).toBe(refusal);
  expect(await send(provider, after("One"), { system: "Changed" })).toBe(refusal);
});

test("Gemini refuses a call that comes back without its signature", async () => {
  const named = { toolCallId: "a", toolName: "add_task" };
  const messages = [
    { role: "user", content: "Hi" },
    { role: "assistant", content: [{ type: "tool-call", ...named, input: {} }] },
    {
      role: "tool",
      content: [{ type: "tool-result", ...named, output: { type: "json", value: 1 } }],
    },
  ];
  expect(await send(mockProvider(google, ["Done."]), messages)).toBe(
    "The call of add_task is missing its thought_signature.",
  );
});

const hi = { role: "user", content: "Hi" };
function afterCall(toolCallId) {
  const named = { toolCallId, toolName: "add_task" };
  const output = { type: "json", value: 1 };
  return [
    hi,
    { role: "assistant", content: [{ type: "tool-call", ...named, input: {} }] },
    { role: "tool", content: [{ type: "tool-result", ...named, output }] },
  ];
}
const stored = { type: "text", text: "Yes.", providerOptions: { openai: { itemId: "msg_1" } } };
const reasoned = { type: "reasoning", text: "", providerOptions: { openai: { itemId: "rs_1" } } };

test.each([
  ["Extra inputs", bedrockAnthropic, [hi], { anthropic: { cacheControl: { type: "ephemeral" } } }],
  [
    "prompt caching",
    bedrockLlama,
    [{ ...hi, providerOptions: { bedrock: { cachePoint: { type: "default" } } } }],
    {},
  ],
  ["in the same turn", bedrockLlama, [...afterCall("a"), hi], {}],
  ["Unexpected role 'user' after role 'tool'", mistral, [...afterCall("abcdefghi"), hi], {}],
  ["a length of 9", mistral, afterCall("a"), {}],
  ["not found", openai, [hi, { role: "assistant", content: [reasoned, stored] }, hi], {}],
  ["surrogate", anthropic, [{ ...hi, content: "🍕"[0] }], {}],
])("a provider refuses a request with: %s", async (fault, dialect, messages, providerOptions) => {
  const tools = { add_task: { inputSchema: jsonSchema({ type: "object", properties: {} }) } };
  const provider = mockProvider(dialect, ["Done."]);
  expect(await send(provider, messages, { tools, providerOptions })).toContain(fault);
});

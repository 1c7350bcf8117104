import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { type Dialect, finishReason, type Item, parsed } from "./dialect.ts";

function itemsOf({ role, content, reasoning_content, tool_calls = [], tool_call_id }): Item[] {
  if (role === "tool") return [{ kind: "result", id: tool_call_id, text: content }];
  const parts = Array.isArray(content) ? content : content ? [{ text: content }] : [];
  return [
    ...(reasoning_content ? [{ kind: "thinking" }] : []),
    ...parts.map(({ text }) => ({ kind: "text", role, text })),
    ...tool_calls.map(({ id, function: called }) => ({
      kind: "call",
      id,
      name: called.name,
      input: parsed(called.arguments),
    })),
  ];
}

const chunk = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });

/** The Chat Completions API. */
export const compatible: Dialect = {
  name: "openai-compatible",
  model: (settings) => createOpenAICompatible({ name: "mock", ...settings })("scripted"),
  read({ messages: all, tools = [] }) {
    const messages = all.filter(({ role }) => role !== "system");
    return {
      system: all.find(({ role }) => role === "system")?.content ?? "",
      tools: tools.map(({ function: { name, description, parameters: schema } }) => ({
        name,
        description,
        schema,
      })),
      messages,
      items: messages.flatMap(itemsOf),
    };
  },

  write(reply) {
    const { thinking, text, calls, finish } = reply;
    const deltas = [
      { role: "assistant" },
      ...(thinking ? [{ reasoning_content: thinking }] : []),
      ...(finish === "refusal" ? [{ refusal: text ?? " " }] : text ? [{ content: text }] : []),
      ...calls.flatMap(({ id, name, json }, index) => [
        { tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] },
        { tool_calls: [{ index, function: { arguments: json } }] },
      ]),
    ];
    const reason = finishReason(reply, {
      text: "stop",
      calls: "tool_calls",
      length: "length",
      filtered: "content_filter",
      refusal: "stop",
    });
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    return { content: deltas.map((delta) => chunk(delta)), end: [{ ...chunk({}, reason), usage }] };
  },

  errorBody: (_, message) => ({ error: { message } }),
  overflow:
    "This model's maximum context length is 128000 tokens. Reduce the length of the messages.",
};

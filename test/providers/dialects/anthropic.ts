import { createHash } from "node:crypto";
import { createAnthropic } from "@ai-sdk/anthropic";
import { type Dialect, finishReason, type Item } from "./dialect.ts";

/** Marks for the cache move from one request to the next, and are no part of what is cached or signed. */
export const withoutCacheMarks = (value) =>
  JSON.parse(JSON.stringify(value), (key, inner) => {
    if (key === "cache_control") return undefined;
    return Array.isArray(inner) ? inner.filter((it) => !it?.cachePoint) : inner;
  });

/** Claude binds a thinking block to its own text, the system text, the tools and all earlier messages. */
export function signature({ system, tools, messages }, index, thinking) {
  const bound = JSON.stringify(
    withoutCacheMarks([system, tools, messages.slice(0, index), thinking]),
  );
  return createHash("sha256").update(bound).digest("base64");
}

function itemOf(role, block): Item {
  if (block.type === "text") return { kind: "text", role, text: block.text };
  if (block.type === "tool_use")
    return { kind: "call", id: block.id, name: block.name, input: block.input };
  if (block.type === "tool_result")
    return { kind: "result", id: block.tool_use_id, text: block.content };
  return { kind: "thinking" };
}

export const anthropic: Dialect = {
  name: "anthropic",
  model: (settings) => createAnthropic(settings)("claude-sonnet-5-5"),
  read: ({ system = [], tools = [], messages }) => ({
    system: system.map(({ text }) => text).join(""),
    tools: tools.map(({ name, description, input_schema: schema }) => ({
      name,
      description,
      schema,
    })),
    messages: withoutCacheMarks(messages),
    items: messages.flatMap(({ role, content }) => content.map((block) => itemOf(role, block))),
  }),

  faultIn({ body, headers, items }) {
    if (items.some((item) => item.kind === "call" && !/^[\w-]+$/.test(item.id)))
      return "tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'";
    const dropsBlocks =
      body.thinking?.block_binding?.prefix_mismatch_behavior === "drop_block" &&
      headers.get("anthropic-beta")?.includes("thinking-binding-controls-2026-08-01");
    if (dropsBlocks) return undefined;
    const at = body.messages.findIndex(({ content }, index) =>
      content.some(
        (block) =>
          block.type === "thinking" && block.signature !== signature(body, index, block.thinking),
      ),
    );
    return at < 0 ? undefined : `messages.${at}: The block is bound to a different conversation.`;
  },

  write(reply, { body }) {
    const { thinking, text, calls } = reply;
    const blocks: [start: object, ...deltas: object[]][] = [];
    if (thinking) {
      blocks.push([
        { type: "thinking", thinking: "" },
        { type: "thinking_delta", thinking },
        { type: "signature_delta", signature: signature(body, body.messages.length, thinking) },
      ]);
    }
    if (text)
      blocks.push([
        { type: "text", text: "" },
        { type: "text_delta", text },
      ]);
    for (const { id, name, json } of calls) {
      blocks.push([
        { type: "tool_use", id, name, input: {} },
        { type: "input_json_delta", partial_json: json },
      ]);
    }
    const stop_reason = finishReason(reply, {
      text: "end_turn",
      calls: "tool_use",
      length: "max_tokens",
      filtered: "refusal",
      refusal: "refusal",
    });
    return {
      content: [
        { type: "message_start", message: { id: "msg", usage: { input_tokens: 1 } } },
        ...blocks.flatMap(([content_block, ...deltas], index) => [
          { type: "content_block_start", index, content_block },
          ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
          { type: "content_block_stop", index },
        ]),
      ],
      end: [
        { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 1 } },
        { type: "message_stop" },
      ],
    };
  },

  ping: { type: "ping" },
  errorBody: (status, message) => ({
    type: "error",
    error: { type: status < 500 ? "invalid_request_error" : "api_error", message },
  }),
  overflow: "prompt is too long: 210000 tokens > 200000 maximum",
};

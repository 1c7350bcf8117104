import { createOpenAI } from "@ai-sdk/openai";
import { type Dialect, finishReason, type Item, parsed } from "./dialect.ts";

const isSystem = ({ role }) => role === "system" || role === "developer";

function itemsOf(entry): Item[] {
  const { type, role, call_id: id } = entry;
  if (type === "function_call")
    return [{ kind: "call", id, name: entry.name, input: parsed(entry.arguments) }];
  if (type === "function_call_output") return [{ kind: "result", id, text: entry.output }];
  if (type === "reasoning") return [{ kind: "thinking" }];
  if (type === "item_reference") return [];
  const parts = typeof entry.content === "string" ? [{ text: entry.content }] : entry.content;
  return parts.map(({ text }) => ({ kind: "text", role, text }));
}

let items = 0;

/** The Responses API, which is the adapter's default. */
export const openai: Dialect = {
  name: "openai",
  model: (settings) => createOpenAI(settings)("gpt-5"),
  read({ input, tools = [] }) {
    const messages = input.filter((entry) => !isSystem(entry));
    return {
      system: input.find(isSystem)?.content ?? "",
      tools: tools.map(({ name, description, parameters: schema }) => ({
        name,
        description,
        schema,
      })),
      messages,
      items: messages.flatMap(itemsOf),
    };
  },

  // The account has zero retention, so the server keeps no item that a request could name.
  faultIn({ messages }) {
    const lost = messages.find(
      ({ type, id, encrypted_content }, index) =>
        type === "item_reference" ||
        (type === "reasoning" && !encrypted_content) ||
        (id?.startsWith("msg_of_rs_") && messages[index - 1].type !== "reasoning"),
    );
    return lost && `Item with id '${lost.id}' not found.`;
  },

  write(reply, { body }) {
    const { thinking, text, calls, finish } = reply;
    const content: object[] = [
      { type: "response.created", response: { id: "resp", created_at: 0, model: "gpt-5" } },
    ];
    function add(item, deltas, done = {}) {
      const at = { output_index: content.length, item_id: item.id };
      content.push(
        { type: "response.output_item.added", ...at, item },
        ...deltas.map((delta) => ({ ...delta, ...at })),
        { type: "response.output_item.done", ...at, item: { ...item, ...done } },
      );
    }
    if (thinking) {
      add(
        { type: "reasoning", id: `rs_${++items}` },
        [
          { type: "response.reasoning_summary_part.added", summary_index: 0 },
          { type: "response.reasoning_summary_text.delta", summary_index: 0, delta: thinking },
          { type: "response.reasoning_summary_part.done", summary_index: 0 },
        ],
        body.include?.includes("reasoning.encrypted_content") && { encrypted_content: "c2VhbGVk" },
      );
    }
    if (text || finish === "refusal") {
      const type = finish === "refusal" ? "response.refusal.delta" : "response.output_text.delta";
      add({ type: "message", id: `msg_${thinking ? "of_rs_" : ""}${++items}` }, [
        { type, delta: text ?? "" },
      ]);
    }
    const reason = finishReason(reply, {
      text: "",
      calls: "",
      refusal: "",
      length: "max_output_tokens",
      filtered: "content_filter",
    });
    for (const call of calls) {
      const { id: call_id, name, json } = call;
      add(
        { type: "function_call", id: `fc_${++items}`, call_id, name, arguments: "" },
        [{ type: "response.function_call_arguments.delta", delta: json }],
        { arguments: json, status: reason && call === calls.at(-1) ? "incomplete" : "completed" },
      );
    }
    const usage = { input_tokens: 1, output_tokens: 1 };
    const end = reason
      ? { type: "response.incomplete", response: { usage, incomplete_details: { reason } } }
      : { type: "response.completed", response: { usage } };
    return { content, end: [end] };
  },

  errorBody: (_, message) => ({ error: { message, type: "invalid_request_error" } }),
  overflow: "Your input exceeds the context window of this model.",
};

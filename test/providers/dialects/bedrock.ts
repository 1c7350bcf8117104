import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { createBedrockAnthropic } from "@ai-sdk/amazon-bedrock/anthropic";
import { EventStreamCodec } from "@smithy/eventstream-codec";
import { anthropic, signature, withoutCacheMarks } from "./anthropic.ts";
import { type Dialect, finishReason, type Item } from "./dialect.ts";
import { mistralIdFault } from "./mistral.ts";

const CLAUDE = "us.anthropic.claude-sonnet-5-5";
const codec = new EventStreamCodec(
  (bytes) => Buffer.from(bytes).toString(),
  (text) => Buffer.from(text),
);

/** AWS's binary frames. An event is an object whose one key is its name. */
function frame(event) {
  const [[name, payload]] = Object.entries(event);
  const kind = name.endsWith("Exception") ? "exception" : "event";
  return codec.encode({
    headers: {
      ":message-type": { type: "string", value: kind },
      [`:${kind}-type`]: { type: "string", value: name },
    },
    body: Buffer.from(JSON.stringify(payload)),
  });
}

const shared = {
  contentType: "application/vnd.amazon.eventstream",
  errorBody: (_, message) => ({ message }),
  overflow: "Input is too long for requested model.",
};

/** Claude's own API, through InvokeModel. */
export const bedrockAnthropic: Dialect = {
  ...anthropic,
  ...shared,
  name: "bedrock-anthropic",
  model: (settings) => createBedrockAnthropic({ ...settings, region: "mock" })(CLAUDE),
  faultIn: (sent) =>
    "cache_control" in sent.body
      ? "cache_control: Extra inputs are not permitted"
      : anthropic.faultIn(sent),
  encode: (event) =>
    frame(
      "type" in event
        ? { chunk: { bytes: Buffer.from(JSON.stringify(event)).toString("base64") } }
        : event,
    ),
};

function itemsOf(role, { text, toolUse, toolResult, reasoningContent }): Item[] {
  if (toolUse)
    return [{ kind: "call", id: toolUse.toolUseId, name: toolUse.name, input: toolUse.input }];
  if (toolResult)
    return [{ kind: "result", id: toolResult.toolUseId, text: toolResult.content[0].text }];
  if (reasoningContent) return [{ kind: "thinking" }];
  return text === undefined ? [] : [{ kind: "text", role, text }];
}

const bound = ({ system, toolConfig, messages }) => ({ system, tools: toolConfig, messages });

function claudeFault({ body }) {
  const isStale = ({ content }, index) =>
    content
      .map((block) => block.reasoningContent?.reasoningText)
      .some((it) => it && it.signature !== signature(bound(body), index, it.text));
  return body.messages.some(isStale) && "The block is bound to a different conversation.";
}

function openModelFault({ messages }) {
  const isMixed = ({ content }) =>
    content.some((it) => it.toolResult) && content.some((it) => it.text);
  return (
    messages.some(isMixed) &&
    "Conversation blocks and tool result blocks cannot be provided in the same turn."
  );
}

/** The Converse API, whose rules depend on the model. */
export function converse(name: Dialect["name"], modelId: string, caches = false): Dialect {
  const isClaude = name === "bedrock-claude";
  return {
    ...shared,
    name,
    model: (settings) => createAmazonBedrock({ ...settings, region: "mock" })(modelId),
    encode: frame,
    read: ({ system = [], toolConfig, messages }) => ({
      system: system.map(({ text = "" }) => text).join(""),
      tools: (toolConfig?.tools ?? []).map(({ toolSpec: { name, description, inputSchema } }) => ({
        name,
        description,
        schema: inputSchema.json,
      })),
      messages: withoutCacheMarks(messages),
      items: messages.flatMap(({ role, content }) => content.flatMap((it) => itemsOf(role, it))),
    }),

    faultIn(sent) {
      const { body, messages } = sent;
      const points = JSON.stringify(body).match(/"cachePoint"/g)?.length ?? 0;
      if ("cachePoint" in body) return "extraneous key [cachePoint] is not permitted";
      if (points > (caches ? 4 : 0)) return "Your request did not allow prompt caching.";
      if (messages.some(({ role }, index) => role !== (index % 2 ? "assistant" : "user")))
        return "A conversation must alternate between user and assistant roles.";
      if (isClaude) return claudeFault(sent) || undefined;
      return (
        openModelFault(sent) || (name === "bedrock-mistral" ? mistralIdFault(sent) : undefined)
      );
    },

    write(reply, { body }) {
      const { thinking, text, calls } = reply;
      const blocks: [start: object | undefined, ...deltas: object[]][] = [];
      if (thinking) {
        const signed = { signature: signature(bound(body), body.messages.length, thinking) };
        const deltas = [{ text: thinking }, ...(isClaude ? [signed] : [])];
        blocks.push([undefined, ...deltas.map((reasoningContent) => ({ reasoningContent }))]);
      }
      if (text) blocks.push([undefined, { text }]);
      for (const { id, name, json } of calls) {
        blocks.push([{ toolUse: { toolUseId: id, name } }, { toolUse: { input: json } }]);
      }
      const stopReason = finishReason(reply, {
        text: "end_turn",
        calls: "tool_use",
        length: "max_tokens",
        filtered: "guardrail_intervened",
        refusal: "content_filtered",
      });
      return {
        content: [
          { messageStart: { role: "assistant" } },
          ...blocks.flatMap(([start, ...deltas], contentBlockIndex) => [
            ...(start ? [{ contentBlockStart: { contentBlockIndex, start } }] : []),
            ...deltas.map((delta) => ({ contentBlockDelta: { contentBlockIndex, delta } })),
            { contentBlockStop: { contentBlockIndex } },
          ]),
        ],
        end: [
          { messageStop: { stopReason } },
          { metadata: { usage: { inputTokens: 1, outputTokens: 1, totalTokens: 2 } } },
        ],
      };
    },
    callId: (count) => `tooluse_${count}aB3dE5fG7hJ9kL1mN2pQ`,
  };
}

export const bedrockClaude = converse("bedrock-claude", CLAUDE, true);
export const bedrockLlama = converse("bedrock-llama", "us.meta.llama3-3-70b-instruct-v1:0");
export const bedrockMistral = converse("bedrock-mistral", "mistral.mistral-large-2407-v1:0");

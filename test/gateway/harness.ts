import { readUIMessageStream } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { createGateway } from "surehand/gateway";
import { startProvider } from "../support/provider.ts";

export const addTask = {
  name: "add_task",
  description: "Add a task.",
  inputSchema: { type: "object", properties: { text: { type: "string" } } },
};

export const user = (text) => ({ id: "u", role: "user", parts: [{ type: "text", text }] });
export const assistant = (...parts) => ({ id: "a", role: "assistant", parts });

export const callPart = (toolCallId, fields = {}) => ({
  type: "dynamic-tool",
  toolName: "add_task",
  toolCallId,
  state: "output-available",
  input: { text: "Milk" },
  output: { ok: true },
  ...fields,
});

export function post(body, init = {}) {
  return new Request("http://127.0.0.1/api/chat", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    ...init,
  });
}

export async function chunksOf(response) {
  const events = (await response.text()).split("\n\n").filter((event) => event.includes("{"));
  return events.map((event) => JSON.parse(event.slice("data: ".length)));
}

/** The message that `useChat` builds from these chunks. */
export async function messageOf(chunks) {
  let message;
  for await (message of readUIMessageStream({ stream: ReadableStream.from(chunks) }));
  return message;
}

export async function setUp(script = ["Done."], options = {}) {
  const provider = await startProvider(script);
  const gateway = createGateway({
    model: provider.model,
    authorize: () => true,
    maxRetries: 0,
    ...options,
  });
  return {
    provider,
    gateway,
    ask: async (messages = [user("Hi")], rest = {}) =>
      chunksOf(await gateway(post({ messages, tools: [addTask], ...rest }))),
    /** What the provider last read, after the system prompt. */
    history: () => {
      const { rejected, messages } = provider.requests.at(-1);
      if (rejected) throw new Error(rejected);
      return messages.slice(1);
    },
  };
}

/** A scripted model, for what other adapters emit and the OpenAI-compatible one never does. */
export const modelOf = (parts) =>
  new MockLanguageModelV3({ doStream: async () => ({ stream: ReadableStream.from(parts) }) });

export const finish = (unified, raw) => ({
  type: "finish",
  finishReason: { unified, raw },
  usage: { inputTokens: {}, outputTokens: {} },
});

import { generateId, type LanguageModel, simulateReadableStream } from "ai";
import type { Receipt } from "surehand";
import { PAGE_BLOCK, readPage } from "./page.ts";
import type { Reply, Script, Turn } from "./script.ts";

type Model = Extract<LanguageModel, { specificationVersion: "v3" }>;
type CallOptions = Parameters<Model["doStream"]>[0];
type Stream = Awaited<ReturnType<Model["doStream"]>>["stream"];
type Part = Stream extends ReadableStream<infer Chunk> ? Chunk : never;

/** Stands where a provider's model would, and knows no more than its prompt and tools say. */
export function scriptedModel(reply: Script["reply"]): Model {
  return {
    specificationVersion: "v3",
    provider: "example",
    modelId: "scripted",
    supportedUrls: {},
    doGenerate: () => Promise.reject(new Error("The scripted model only streams.")),
    doStream: async (options) => ({
      stream: simulateReadableStream({
        chunks: toParts(reply(readTurn(options))),
        chunkDelayInMs: 15,
      }),
    }),
  };
}

function readTurn({ prompt, tools = [] }: CallOptions): Turn {
  const parts = prompt.flatMap((message) =>
    message.role === "user" || message.role === "tool" ? [...message.content] : [],
  );
  const wordsOf = (part?: (typeof parts)[number]): string =>
    part?.type === "text" ? part.text.replace(PAGE_BLOCK, "").trim() : "";
  const inputs = new Map(
    prompt
      .flatMap((message) => (message.role === "assistant" ? message.content : []))
      .filter((part) => part.type === "tool-call")
      .map(({ toolCallId, input }) => [toolCallId, input]),
  );
  const callsIn = (some: typeof parts): Turn["earlier"] =>
    some
      .filter((part) => part.type === "tool-result")
      .map(({ toolName, toolCallId, output }) => ({
        tool: toolName,
        input: inputs.get(toolCallId),
        result: resultOf(output),
      }));
  const latest = parts.findLastIndex(wordsOf);

  return {
    // The gateway puts its notes, such as that a request was stopped, before the person's words.
    request: wordsOf(parts[latest]).split("\n\n").at(-1) ?? "",
    results: callsIn(parts.slice(latest)).map(({ result }) => result),
    earlier: callsIn(parts.slice(0, latest)),
    tools: new Map(
      tools
        .filter((tool) => tool.type === "function")
        .map(({ name, description = "" }) => [name, description]),
    ),
    ...readPage(
      parts.map((part) => {
        if (part.type === "text") return part.text;
        return part.type === "tool-result" && "value" in part.output
          ? part.output.value
          : undefined;
      }),
    ),
  };
}

function resultOf(output: { type: string; value?: unknown }): Receipt | string {
  if (output.type === "json") return output.value as Receipt;
  return output.type === "error-text"
    ? String(output.value).replace(PAGE_BLOCK, "").trim()
    : output.type;
}

function toParts(answer: Reply): Part[] {
  const id = generateId();
  if ("tool" in answer) {
    const input = JSON.stringify(answer.input);
    return [
      { type: "tool-call", toolCallId: id, toolName: answer.tool, input },
      finish("tool-calls"),
    ];
  }
  const deltas = answer.text.match(/.{1,6}/gsu) ?? [];
  return [
    { type: "text-start", id },
    ...deltas.map((delta): Part => ({ type: "text-delta", id, delta })),
    { type: "text-end", id },
    finish("stop"),
  ];
}

function finish(reason: "stop" | "tool-calls"): Part {
  return {
    type: "finish",
    finishReason: { unified: reason, raw: undefined },
    usage: {
      inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: 0, text: 0, reasoning: 0 },
    },
  };
}

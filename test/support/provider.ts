import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { onTestFinished } from "vitest";

export const API_KEY = "pk7Qw2Zr9Lm4Xv8Tn3Bd6Hs1";

export interface Call {
  name: string;
  /** A string is sent as it is; anything else as JSON. Default: `{}`. */
  args?: unknown;
  /** Default: `call_1`, `call_2`, … over the provider's life. */
  id?: string;
  thoughtSignature?: string;
}

export interface Reply {
  reasoning?: string;
  /** One chunk for each string. */
  text?: string | string[];
  calls?: Call[];
  finishReason?: string;
  /** Fails with this status. The body quotes the key, as careless providers do. */
  status?: number;
  /**
   * What follows the content in place of a finish reason: silence, a destroyed socket, a clean
   * end, or an error event. A stall with no content does not even send headers.
   */
  end?: "stall" | "cut" | "unfinished" | "error";
  /** The reply waits for this between its content and its end. */
  until?: Promise<unknown>;
}

export interface ChatMessage {
  role: string;
  content: string | null;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
}

export interface ProviderRequest {
  messages: ChatMessage[];
  tools?: { function: { name: string; description: string; parameters: object } }[];
  headers: IncomingHttpHeaders;
  /** Why the history got a 400, if it did. */
  rejected?: string;
  /** Resolves when the response has ended or its connection has closed. */
  closed: Promise<unknown>;
}

/** A string is a reply of that text. */
type Answer = Reply | string;
export type Script = Answer[] | ((request: ProviderRequest) => Answer | Promise<Answer>);

/** A scripted Chat Completions server on loopback. It closes when the current test ends. */
export async function startProvider(script: Script = []) {
  const queue = Array.isArray(script) ? [...script] : [];
  const requests: ProviderRequest[] = [];
  let callCount = 0;

  const server = createServer(async (incoming, response) => {
    const closed = once(response, "close");
    const body = (await json(incoming)) as ProviderRequest;
    const rejected = faultIn(body.messages);
    const request = { ...body, headers: incoming.headers, rejected, closed };
    requests.push(request);
    if (rejected) return fail(response, 400, rejected);

    const answer = queue.shift() ?? (Array.isArray(script) ? undefined : await script(request));
    if (answer === undefined)
      return fail(response, 500, "The test gave no reply for this request.");
    const reply = typeof answer === "string" ? { text: answer } : answer;
    if (reply.status) return fail(response, reply.status, `Upstream trouble with ${API_KEY}`);
    await stream(response, reply, () => `call_${++callCount}`);
  });
  // On a busy machine, the server could close an idle connection just as it is used again.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");

  function close() {
    server.close();
    server.closeAllConnections();
  }
  onTestFinished(close);

  const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    baseURL,
    model: createOpenAICompatible({ name: "loopback", baseURL, apiKey: API_KEY })("scripted"),
    requests,
    /** Queues more replies. Queued ones come before the script's function. */
    reply: (...answers: Answer[]) => void queue.push(...answers),
    close,
  };
}

function fail(response: ServerResponse, status: number, message: string) {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ error: { message } }));
}

async function stream(response: ServerResponse, reply: Reply, nextId: () => string) {
  const { reasoning, text = [], calls = [], end } = reply;
  const send = (data: object) =>
    new Promise((sent) => response.write(`data: ${JSON.stringify(data)}\n\n`, sent));
  const delta = (fields: object, finish_reason: string | null = null) =>
    send({ choices: [{ index: 0, delta: fields, finish_reason }] });

  response.setHeader("content-type", "text/event-stream");
  if (reasoning) await delta({ reasoning_content: reasoning });
  for (const content of [text].flat()) await delta({ content });
  for (const [index, { name, args = {}, id = nextId(), thoughtSignature }] of calls.entries()) {
    const extra_content = thoughtSignature && { google: { thought_signature: thoughtSignature } };
    const head = { index, id, type: "function", function: { name, arguments: "" }, extra_content };
    await delta({ tool_calls: [head] });
    const raw = typeof args === "string" ? args : JSON.stringify(args);
    if (raw) await delta({ tool_calls: [{ index, function: { arguments: raw } }] });
  }
  await reply.until;

  if (end === "stall") return;
  if (end === "cut") return void response.destroy();
  if (end === "error") await send({ error: { message: `Overloaded, for ${API_KEY}` } });
  if (end) return void response.end();
  await delta({}, reply.finishReason ?? (calls.length > 0 ? "tool_calls" : "stop"));
  response.end("data: [DONE]\n\n");
}

function faultIn(messages: ChatMessage[]): string | undefined {
  const waiting = new Set<string>();
  // The extra message makes the end of the history a boundary like any other.
  for (const message of [...messages, { role: "end", content: null }]) {
    if (message.role === "tool") {
      if (waiting.delete(message.tool_call_id ?? "")) continue;
      return `The result for ${message.tool_call_id} answers no open call.`;
    }
    if (waiting.size > 0) return `No result for ${[...waiting].join(", ")}.`;
    for (const call of message.tool_calls ?? []) {
      if (waiting.has(call.id)) return `Two calls have the id ${call.id}.`;
      if (!isObjectText(call.function.arguments))
        return `The arguments of ${call.id} are no object.`;
      waiting.add(call.id);
    }
  }
  return undefined;
}

function isObjectText(text: string): boolean {
  try {
    JSON.parse(text);
    return text.trimStart().startsWith("{");
  } catch {
    return false;
  }
}

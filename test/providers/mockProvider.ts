import { conversationFault, surrogateFault } from "./conversationRules.ts";
import { anthropic } from "./dialects/anthropic.ts";
import {
  bedrockAnthropic,
  bedrockClaude,
  bedrockLlama,
  bedrockMistral,
} from "./dialects/bedrock.ts";
import { compatible } from "./dialects/compatible.ts";
import type { Dialect, Reply, Sent } from "./dialects/dialect.ts";
import { google } from "./dialects/google.ts";
import { groq } from "./dialects/groq.ts";
import { mistral } from "./dialects/mistral.ts";
import { openai } from "./dialects/openai.ts";
import { schemaFault } from "./schemaRules.ts";

/** The four main wire formats, for tests that are too slow to run on every provider. */
export const dialects = [anthropic, openai, google, compatible];
export const allDialects = [
  ...dialects,
  bedrockAnthropic,
  bedrockClaude,
  bedrockLlama,
  bedrockMistral,
  groq,
  mistral,
];

const PING_MS = 15_000;

/** Each gives the reason for which a provider would answer 400, if there is one. */
const rules: ((sent: Sent, dialect: Dialect) => string | undefined)[] = [
  conversationFault,
  surrogateFault,
  schemaFault,
  (sent, dialect) => dialect.faultIn?.(sent),
];

/** A string is a reply of that text. */
type Answer = Reply | string;
export type Script = Answer[] | ((sent: Sent) => Answer);

/**
 * A provider's real adapter, whose `fetch` applies the provider's published rules and then gives
 * the next scripted reply. Nothing reaches the network.
 */
export function mockProvider(dialect: Dialect, script: Script = [], { window = Infinity } = {}) {
  const queue = Array.isArray(script) ? [...script] : [];
  const requests: Sent[] = [];
  let callCount = 0;

  const { callId = (count) => `call_${count}` } = dialect;
  const fail = (status, message, { body = dialect.errorBody(status, message), headers } = {}) =>
    Response.json(body, { status, headers });

  async function fetch(_url, init) {
    const body = JSON.parse(init.body);
    const sent: Sent = { body, headers: new Headers(init.headers), ...dialect.read(body) };
    requests.push(sent);
    sent.rejected = rules.map((rule) => rule(sent, dialect)).find(Boolean);
    // The window is counted in characters of the conversation.
    if (JSON.stringify(sent.messages).length > window) sent.rejected ??= dialect.overflow;
    if (sent.rejected) return fail(400, sent.rejected);

    const answer = queue.shift() ?? (Array.isArray(script) ? undefined : script(sent));
    if (answer === undefined) return fail(500, "The test gave no reply for this request.");
    const reply = typeof answer === "string" ? { text: answer } : answer;
    if (reply.status) return fail(reply.status, reply.message ?? "A scripted failure.", reply);

    const calls = (reply.calls ?? []).map(({ name, args = {}, id = callId(++callCount) }) => ({
      name,
      id,
      json: typeof args === "string" ? args : JSON.stringify(args),
    }));
    const { content, end } = dialect.write({ ...reply, calls }, sent);
    const ending = reply.event ? [reply.event] : reply.end ? [] : end;
    return eventStream(dialect, [...content, ...ending], reply, init.signal);
  }

  return {
    model: dialect.model({ baseURL: "http://127.0.0.1/v1", apiKey: "mock", fetch }),
    requests,
    /** Queues more replies. Queued ones come before the script's function. */
    reply: (...answers: Answer[]) => void queue.push(...answers),
    /** Why requests were refused. */
    rejections: () => requests.flatMap(({ rejected }) => rejected ?? []),
  };
}

const serverSent = (event) => new TextEncoder().encode(`data: ${JSON.stringify(event)}\n\n`);

function eventStream(
  { encode = serverSent, contentType = "text/event-stream", ping }: Dialect,
  events: object[],
  { end, thinksMs = 0 }: Reply,
  signal?: AbortSignal,
) {
  const stream = new ReadableStream({
    async start(controller) {
      const send = (some) => controller.enqueue(Uint8Array.from(Buffer.concat(some.map(encode))));
      signal?.addEventListener("abort", () => controller.error(signal.reason));
      if (thinksMs > 0) send(events.splice(0, 1));
      for (let ms = 0; ms < thinksMs; ms += PING_MS) {
        await new Promise((resolve) => setTimeout(resolve, PING_MS));
        if (ping) send([ping]);
      }
      send(events);
      if (end !== "stall") controller.close();
    },
  });
  return new Response(stream, { headers: { "content-type": contentType } });
}

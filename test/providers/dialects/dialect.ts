import type { LanguageModel } from "ai";

/** JSON in a format that differs from one provider to the next. */
type Wire = ReturnType<typeof JSON.parse>;

export interface Call {
  name: string;
  /** A string is sent as it is, so it may be cut off. Default: `{}`. */
  args?: unknown;
  /** Default: `call_1`, `call_2`, …, or the provider's own form, over the provider's life. */
  id?: string;
}

export interface Reply {
  /** Signed, where the provider signs its thinking. */
  thinking?: string;
  text?: string;
  calls?: Call[];
  /** Why the reply ended early. Each dialect has its own words for these. `raw` is sent as it is. */
  finish?: "length" | "filtered" | "refusal" | { raw: string };
  /** Fails with this HTTP status and message, in place of a reply. */
  status?: number;
  message?: string;
  /** The failure's own body and headers, where the provider's exact answer matters. */
  body?: object;
  headers?: Record<string, string>;
  /** An event in the provider's format, which follows the content and ends the stream. */
  event?: object;
  /** After the first event, the model thinks for this long. The provider pings, if it does that. */
  thinksMs?: number;
  /** What follows the content in place of a finish reason: silence, or the end of the stream. */
  end?: "stall" | "unfinished";
}

/** A reply with its defaults filled in. */
export interface FullReply extends Reply {
  calls: { name: string; id: string; json: string }[];
}

/** One piece of a conversation, whatever the wire format. */
export type Item =
  | { kind: "text"; role: "user" | "assistant"; text: string }
  | { kind: "thinking" }
  | { kind: "call"; id: string; name: string; input: unknown }
  | { kind: "result"; id: string; text: string };

/** A request as the provider received it. */
export interface Sent {
  /** The body, in the provider's own format. */
  body: Wire;
  headers: Headers;
  system: string;
  tools: { name: string; description: string; schema: Wire }[];
  /** The conversation, in the provider's own format. */
  messages: Wire[];
  items: Item[];
  /** Why the provider answered 400, if it did. */
  rejected?: string;
}

/** One provider's real adapter, and the server's side of its wire format. */
export interface Dialect {
  name:
    | "anthropic"
    | "openai"
    | "google"
    | "openai-compatible"
    | "groq"
    | "mistral"
    | `bedrock-${"anthropic" | "claude" | "llama" | "mistral"}`;
  model: (settings: { baseURL: string; apiKey: string; fetch: typeof fetch }) => LanguageModel;
  read: (body: Wire) => Omit<Sent, "body" | "headers">;
  /** The first of this provider's own rules that the request breaks. */
  faultIn?: (sent: Sent) => string | undefined;
  /** The events of a streamed reply: its content, and then its end. */
  write: (reply: FullReply, sent: Sent) => { content: object[]; end: object[] };
  /** For a stream that is not of server-sent events. */
  contentType?: string;
  encode?: (event: object) => Uint8Array;
  ping?: object;
  callId?: (count: number) => string;
  errorBody: (status: number, message: string) => object;
  /** What the provider says when a request does not fit the model's context window. */
  overflow: string;
}

/** The provider's word for why a reply ended. */
export function finishReason(
  { finish, calls }: FullReply,
  words: Record<"text" | "calls" | "length" | "filtered" | "refusal", string>,
): string {
  if (typeof finish === "object") return finish.raw;
  return words[finish ?? (calls.length > 0 ? "calls" : "text")];
}

/** The value of JSON text, or the text itself if it is not JSON. */
export function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

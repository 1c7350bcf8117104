import type { Receipt, RecordInfo } from "surehand";

/** What a script takes from a prompt. */
export interface Turn {
  request: string;
  /** The results of the calls made for this request so far: a receipt, or else an error's text. */
  results: (Receipt | string)[];
  /** The calls made for the requests before it. */
  earlier: { tool: string; input: unknown; result: Receipt | string }[];
  /** The calls that the person has undone. */
  undone: { callId: string }[];
  /** Descriptions, by name. */
  tools: Map<string, string>;
  records: RecordInfo[];
  unavailable?: { action: string; reason: string }[];
}

export type Reply = { text: string } | { tool: string; input: object };

/** What an example brings to the chat. `reply` answers when no provider is configured. */
export interface Script {
  system: string;
  reply: (turn: Turn) => Reply;
}

import type { LanguageModel } from "ai";
import { isObject } from "../core/host.js";
import type { Receipt } from "../core/index.js";

/** Each scripted model, with the messages that it has replies to, unless it answers all alike. */
const scripted = new WeakMap<object, string[] | undefined>();

/**
 * One reply of a scripted model: a text, or the arguments of its calls by the tool's name. A
 * function gets the receipts of the conversation so far, such as for an id that a call has generated.
 *
 * @example
 * const replies: ScriptedReply[] = [{ ship_order: { record: "7" } }, "Order 7 has shipped."];
 */
export type ScriptedReply = FixedReply | ((receipts: Receipt[]) => FixedReply);

type FixedReply = string | Record<string, object>;

export interface Reply {
  text: string;
  /** A call with no `args` is one whose arguments could not be read. */
  calls: { name: string; args?: unknown }[];
}

interface Message {
  role: string;
  content: string | { type: string; text?: string; output?: { value?: unknown } }[];
}

/**
 * A model that gives these replies in order, and needs no key. For several cases or messages, give
 * the replies to each `ask`. It tests your app and your cases, and no model.
 *
 * @example
 * const model = scriptedModel([{ ship_order: { record: "7" } }, "Order 7 has shipped."]);
 */
export function scriptedModel(
  script: readonly ScriptedReply[] | Record<string, readonly ScriptedReply[]>,
): LanguageModel {
  const lists = isObject(script) ? Object.values(script) : [script];
  const isReply = (reply: unknown): boolean =>
    ["string", "function"].includes(typeof reply) ||
    (isObject(reply) && Object.values(reply).every(isObject));
  if (!lists.every((list) => Array.isArray(list) && list.every(isReply))) {
    throw new TypeError(
      'scriptedModel takes a list of replies, such as [{ ship_order: { record: "7" } }, "Done."], or a list for each ask.',
    );
  }
  const asks = isObject(script) ? Object.keys(script) : undefined;
  const model = modelOf((step, message, receipts) => {
    // The gateway has added the page's data to the person's words.
    const index = asks
      ? asks.indexOf(message.split(/\n\n<page_(?:data|changes)>/)[0] as string)
      : 0;
    const next = (lists[index] as ScriptedReply[] | undefined)?.[step] ?? "";
    const reply = typeof next === "function" ? next(receipts) : next;
    if (typeof reply === "string") return { text: reply, calls: [] };
    return { text: "", calls: Object.entries(reply).map(([name, args]) => ({ name, args })) };
  });
  scripted.set(model as object, asks);
  return model;
}

export function isScripted(model: LanguageModel): boolean {
  return scripted.has(model as object);
}

export function lacksReplies(model: LanguageModel | undefined, ask: string): boolean {
  return scripted.get(model as object)?.includes(ask) === false;
}

/** `replyTo` gets the number of earlier replies in the turn, the person's message, and all the receipts. */
export function modelOf(
  replyTo: (step: number, message: string, receipts: Receipt[]) => Reply,
): LanguageModel {
  async function doStream({ prompt }: { prompt: Message[] }): Promise<object> {
    const start = prompt.findLastIndex(({ role }) => role === "user");
    const step = prompt.slice(start).filter(({ role }) => role === "assistant").length;
    const [first] = prompt[start]?.content ?? [];
    const receipts = prompt
      .flatMap(({ content }) => (typeof content === "string" ? [] : content))
      .map(({ output }) => output?.value)
      .filter(isObject) as unknown as Receipt[];
    const parts = partsOf(replyTo(step, (isObject(first) && first.text) || "", receipts), step);
    const stream = new ReadableStream({
      start(controller) {
        for (const part of parts) controller.enqueue(part);
        controller.close();
      },
    });
    return { stream };
  }
  // AI SDK 7 adapts a model of this version.
  const model = { specificationVersion: "v3", provider: "surehand", modelId: "script" };
  return { ...model, supportedUrls: {}, doStream } as unknown as LanguageModel;
}

function partsOf({ text, calls }: Reply, step: number): object[] {
  const id = "text";
  const said = [
    { type: "text-start", id },
    { type: "text-delta", id, delta: text },
    { type: "text-end", id },
  ];
  return [
    ...(text ? said : []),
    ...calls.map(({ name, args }, index) => ({
      type: "tool-call",
      toolCallId: `call_${step}_${index}`,
      toolName: name,
      input: JSON.stringify(args) ?? "{",
    })),
    {
      type: "finish",
      finishReason: { unified: calls.length > 0 ? "tool-calls" : "stop" },
      usage: { inputTokens: {}, outputTokens: {} },
    },
  ];
}

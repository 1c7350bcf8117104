import { useChat } from "@ai-sdk/react";
import type { HttpChatTransportInitOptions, UIMessage } from "ai";
import type { StorageFault } from "../../machines/conversation.js";
import { STALL_TIMEOUT } from "../../machines/turn.setup.js";
import type { TurnFailure, TurnNotice } from "../../machines/turn.types.js";
import { checkOptions, ignoreRequestsTo } from "../core/host.js";
import { useHost } from "../react/context.js";
import type { CallNote } from "./callNotes.js";
import { gatewayChat } from "./gatewayChat.js";
import { keptOf } from "./letGo.js";
import { useStoredConversation } from "./storage/useStoredConversation.js";
import { type Summaries, useSummaries } from "./summary/useSummaries.js";
import { isAwaitingReply } from "./turn.js";
import { type ChatToolsOptions, useChatLink } from "./useChatLink.js";
import { CHAT_TOOLS_OPTIONS, type ChatTools } from "./useChatTools.js";
import { useGivenMessages } from "./useGivenMessages.js";

/**
 * The options of `useAssistant`. An unknown option throws.
 *
 * @example
 * const options: AssistantOptions = { api: "/api/chat", storageKey: `assistant:${user.id}` };
 */
export interface AssistantOptions
  extends
    ChatToolsOptions,
    Pick<HttpChatTransportInitOptions<UIMessage>, "headers" | "credentials" | "fetch"> {
  /** The URL of the gateway. */
  api: string;
  /** The longest silence from `api`, in ms. The gateway sends a keep-alive every 10 s. @default 90_000 */
  stallMs?: number | undefined;
  /**
   * An earlier conversation to start from, which may arrive late. Nothing in it runs again.
   *
   * Messages that arrive after mount go before what the person has said meanwhile. A later list
   * that shares no id with the conversation replaces it, and so does `[]`. Give `undefined` while a
   * list is loading. At mount, a stored conversation wins.
   */
  messages?: UIMessage[] | undefined;
  /**
   * Keeps the conversation in `localStorage` under this key, with sensitive values masked.
   *
   * The tabs that use a key share its conversation. Changing the key switches conversations, and
   * removing it from `localStorage` clears the conversation in every tab. A turn that a reload cuts
   * short counts as stopped, and a write of it that had started counts as unknown.
   */
  storageKey?: string | undefined;
}

/**
 * What `useAssistant` returns.
 *
 * @example
 * const chat: AssistantChat = useAssistant({ api: "/api/chat" });
 */
export interface AssistantChat
  extends Pick<ChatTools, "omittedTools" | "loopLimit" | "callOf">, Summaries {
  messages: UIMessage[];
  /** Whether the model is replying, or one of its calls is under way. */
  busy: boolean;
  /** Whether another tab is carrying out a turn of this conversation. */
  busyElsewhere: boolean;
  /** How many of the oldest turns were let go. With `storageKey`, they have left `messages` too. */
  letGo: number;
  /** The developer's detail of a failed reply, which also goes to `onError`. */
  error: Error | undefined;
  /** The kind of that failure, if it is known. `labels.failures` words it for the person. */
  failure: TurnFailure | undefined;
  /** Why the turn ended with no proper answer. */
  notice: Exclude<TurnNotice, "cutOff"> | undefined;
  /** Whether this turn had to leave the older part of the conversation out. */
  shortened: boolean;
  /** Why the conversation is not being saved under `storageKey`. */
  storageFault: StorageFault | undefined;
  /** By tool call id: a call's record label, its late result, its rows, and what was undone. */
  notes: () => ReadonlyMap<string, CallNote>;
  /** While busy, it first declines the open prompt and stops the rest. A double click sends once. */
  send: (text: string) => Promise<void>;
  stop: () => Promise<void>;
  /** Carries on after an error. No call that already ran runs again, in this tab or another. */
  retry: () => Promise<void>;
  /** Stops, and starts an empty conversation. The stored one is removed. */
  reset: () => Promise<void>;
}

export const ASSISTANT_OPTIONS = [
  "api",
  "headers",
  "credentials",
  "fetch",
  "stallMs",
  "messages",
  "storageKey",
  ...CHAT_TOOLS_OPTIONS,
];

const CUT_OFF = new Error("The reply was cut off.");
const UNFINISHED = new Error("The reply did not finish.");
/** A longer timer would fire at once. */
const MAX_DELAY = 2 ** 31 - 1;

/**
 * The conversation behind `<Assistant>`, for a panel of your own.
 *
 * All calls of one reply start at once, so their waits for an `outcome` overlap. If the model
 * repeats a write after Retry, it gets the first receipt with a `repeated` note. Shortening drops
 * whole turns, oldest first, and then the details of this turn's results.
 *
 * @example
 * const { busy, send } = useAssistant({ api: "/api/chat" });
 * return <button disabled={busy} onClick={() => send("What is still open?")}>Ask</button>;
 */
export function useAssistant(options: AssistantOptions): AssistantChat {
  checkOptions(options, ASSISTANT_OPTIONS);
  const { api, headers, credentials, fetch: send, stallMs = STALL_TIMEOUT } = options;
  if (!(stallMs > 0 && stallMs <= MAX_DELAY)) {
    throw new Error(`\`stallMs\` must be between 1 and ${MAX_DELAY}, but it is ${stallMs}.`);
  }
  const [link, turn] = useChatLink(options, stallMs);
  const init = gatewayChat(link, useHost(), {
    api,
    headers,
    credentials,
    fetch(...request) {
      ignoreRequestsTo(request[0] as string);
      return (send ?? fetch)(...request);
    },
  });
  const chat = link.connect(useChat({ messages: options.messages, ...init }));

  const summaries = useSummaries(link.notes, chat.messages);
  const busy = !turn.matches("idle");
  const storage = useStoredConversation(options, link);
  useGivenMessages(options, link, storage.clear);

  const { notice, hasFailed, failure, shortenings, omittedTools, loopLimit } = turn.context;
  return {
    messages: chat.messages,
    busy,
    busyElsewhere: storage.isBusyElsewhere,
    letGo: keptOf(chat.messages).letGo,
    error: chat.error ?? (notice === "cutOff" ? CUT_OFF : hasFailed ? UNFINISHED : undefined),
    failure: notice === "cutOff" ? notice : (failure ?? undefined),
    notice: notice === "cutOff" ? undefined : (notice ?? undefined),
    shortened: shortenings > 0,
    storageFault: storage.fault ?? undefined,
    omittedTools,
    loopLimit: loopLimit ?? undefined,
    notes: () => link.notes.on(chat.messages),
    callOf: link.runner.callOf,
    ...summaries,
    async send(text) {
      if (link.turn.matches("streaming") && isAwaitingReply(link.messages(), text)) return;
      // Given as `text`, a message is added a tick later, and AI SDK 7 drops it if Stop comes first.
      await chat.sendMessage({ parts: [{ type: "text", text }] });
    },
    stop: chat.stop,
    // Not `regenerate`, which would erase the calls that ran.
    retry: () => chat.sendMessage(),
    reset: () => link.reset([], storage.clear),
  };
}

import type { UIMessage } from "ai";
import type { LoopLimit } from "../../machines/turn.types.js";
import { checkOptions } from "../core/host.js";
import type { CallInfo } from "../core/index.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import type { RequestBody } from "./requestBody.js";
import type { ToolCall } from "./toolRunner.js";
import { type ChatToolsOptions, useChatLink } from "./useChatLink.js";

export const CHAT_TOOLS_OPTIONS = ["maxTools", "maxSteps", "pageLimit"];

/**
 * What `useChatTools` returns.
 *
 * @example
 * const { body, onToolCall, sendAutomaticallyWhen, connect }: ChatTools = useChatTools();
 */
export interface ChatTools {
  /** Whether a tool call is under way. The chat's own `status` is "ready" meanwhile. */
  running: boolean;
  /** The tools that the last request had no room for. The model can load them with a search. */
  omittedTools: readonly string[];
  /** Set when a limit, and not the model, ended the turn. */
  loopLimit: LoopLimit | undefined;
  /** For the transport's `body`. It is a function, so that follow-ups get fresh tools. */
  body: () => RequestBody;
  /** For `useChat`. It leaves tools that are not the page's alone. */
  onToolCall: (options: { toolCall: ToolCall }) => void;
  /** For `useChat`. */
  sendAutomaticallyWhen: (options: { messages: UIMessage[] }) => boolean;
  /** Takes `useChat`'s result, and returns it with a `stop` and a `sendMessage` that mind the calls. */
  connect: <Helpers extends { addToolOutput: unknown }>(chat: Helpers) => Helpers;
  /** The call that a tool part started, among those from `useCalls()`. */
  callOf: (toolCallId: string, calls: readonly CallInfo[]) => CallInfo | undefined;
}

/**
 * Gives a `useChat` of your own the page's tools.
 *
 * @example
 * const { body, onToolCall, sendAutomaticallyWhen, connect } = useChatTools();
 * const transport = new DefaultChatTransport({ api: "/api/chat", body });
 * const chat = connect(useChat({ transport, onToolCall, sendAutomaticallyWhen }));
 */
export function useChatTools(options: ChatToolsOptions = {}): ChatTools {
  checkOptions(options, CHAT_TOOLS_OPTIONS);
  const [link, { context }] = useChatLink(options);
  // This chat's callbacks are the app's, so a failed request shows only in what it renders.
  useCommitEffect(() => link.noticeFailure());

  const { body, onToolCall, sendAutomaticallyWhen, connect, runner } = link;
  return {
    running: context.liveCalls > 0,
    omittedTools: context.omittedTools,
    loopLimit: context.loopLimit ?? undefined,
    body,
    onToolCall,
    sendAutomaticallyWhen,
    connect,
    callOf: runner.callOf,
  };
}

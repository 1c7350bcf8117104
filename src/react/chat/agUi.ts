// What a chat on the AG-UI protocol, such as CopilotKit's, needs beside `usePageTools`.
import type { PageToolCall } from "./pageTool.js";

/** The part of an AG-UI message that is read. */
interface Message {
  id: string;
  role: string;
  content?: unknown;
  toolCallId?: string;
  toolCalls?: readonly { id: string }[];
}

/** The part of an AG-UI agent's subscriber that is used. */
export interface AgUiSubscriber {
  onRunInitialized: (run: {
    input: { messages: Message[]; context: { description: string; value: string }[] };
  }) => void;
}

/** The part of an AG-UI agent that is used. */
interface Agent {
  messages: Message[];
  setMessages(messages: Message[]): void;
  subscribe(subscriber: { onMessagesChanged: () => void }): { unsubscribe: () => void };
}

/** What CopilotKit tells a tool's handler. */
interface HandlerContext {
  toolCall: { id: string };
  signal?: AbortSignal | undefined;
  agent?: Agent | undefined;
}

const NO_RESULT =
  "This call has no receipt: it was stopped, or has not ended. Read the page before you repeat it.";

/**
 * Adds the `context` of `usePageTools` to each request of an AG-UI agent, such as CopilotKit's. It also
 * gives a result to each call of an earlier turn that has none, since a model would refuse the thread.
 *
 * @example
 * useLayoutEffect(() => agent.subscribe(agUiSubscriber(context)).unsubscribe, [agent, context]);
 */
export function agUiSubscriber(context: () => string): AgUiSubscriber {
  return {
    onRunInitialized({ input }) {
      input.context = [...input.context, { description: "The web page", value: context() }];
      input.messages = withMissingResults(input.messages);
    },
  };
}

/**
 * The id and the signal of a CopilotKit call. The signal is aborted by Stop, and also when the
 * conversation moves on: by a new message, another thread, or the removal of the call.
 *
 * @example
 * const handler = (args, call) => tool.execute(args, agUiCall(call));
 */
export function agUiCall({ toolCall: { id }, signal, agent }: HandlerContext): PageToolCall {
  if (!agent || signal?.aborted) return { id, signal };
  const stopper = new AbortController();
  const abort = (): void => stopper.abort();

  const follow = (): void => {
    const { messages } = agent;
    const turn = messages.slice(lastTurnIn(messages) + 1);
    const isMade = turn.some(({ toolCalls }) => toolCalls?.some((call) => call.id === id));
    if (isMade && !turn.some(({ toolCallId }) => toolCallId === id)) return;
    unsubscribe();
    signal?.removeEventListener("abort", abort);
    if (isMade) return;
    // CopilotKit would follow the receipt up with a request, which breaks off that of the new message.
    // It does not if the call has a result already.
    const repaired = withMissingResults(messages);
    if (repaired.length > messages.length) agent.setMessages(repaired);
    abort();
  };

  signal?.addEventListener("abort", abort);
  const { unsubscribe } = agent.subscribe({ onMessagesChanged: follow });
  follow();
  return { id, signal: stopper.signal };
}

function lastTurnIn(messages: Message[]): number {
  return messages.findLastIndex(({ role }) => role === "user");
}

/** After Stop, CopilotKit skips the rest of a reply's calls. Those of the last turn may yet be answered. */
function withMissingResults(messages: Message[]): Message[] {
  const lastTurn = lastTurnIn(messages);
  const answered = new Set(messages.map(({ toolCallId }) => toolCallId));
  return messages.flatMap((message, index) => [
    message,
    ...(message.toolCalls ?? [])
      .filter(({ id }) => index < lastTurn && !answered.has(id))
      .map(({ id }) => ({ id: `${id}-none`, role: "tool", toolCallId: id, content: NO_RESULT })),
  ]);
}

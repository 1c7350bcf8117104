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

/** After Stop, CopilotKit skips the rest of a reply's calls. Those of the last turn may yet be answered. */
function withMissingResults(messages: Message[]): Message[] {
  const lastTurn = messages.findLastIndex(({ role }) => role === "user");
  const answered = new Set(messages.map(({ toolCallId }) => toolCallId));
  return messages.flatMap((message, index) => [
    message,
    ...(message.toolCalls ?? [])
      .filter(({ id }) => index < lastTurn && !answered.has(id))
      .map(({ id }) => ({ id: `${id}-none`, role: "tool", toolCallId: id, content: NO_RESULT })),
  ]);
}

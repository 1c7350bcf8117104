// An AI SDK chat with no React.
import { AbstractChat, type ChatInit, type ChatState, type UIMessage } from "ai";

class Chat extends AbstractChat<UIMessage> {}

export type PlainChat = Pick<Chat, "sendMessage">;

/** What the assistant's link uses of `useChat`'s result. `onChange` hears of each part that arrives. */
export function createPlainChat(init: ChatInit<UIMessage>, onChange: () => void): PlainChat {
  const state: ChatState<UIMessage> = {
    status: "ready",
    error: undefined,
    messages: [],
    pushMessage: (message) => replace([...state.messages, state.snapshot(message)]),
    popMessage: () => replace(state.messages.slice(0, -1)),
    replaceMessage: (index, message) =>
      replace(state.messages.with(index, state.snapshot(message))),
    snapshot: (value) => structuredClone(value),
  };

  function replace(messages: UIMessage[]): void {
    state.messages = messages;
    onChange();
  }

  const { sendMessage, addToolOutput, clearError, stop } = new Chat({ ...init, state });
  const helpers = {
    sendMessage,
    addToolOutput,
    clearError,
    stop,
    setMessages(next: UIMessage[] | ((messages: UIMessage[]) => UIMessage[])): void {
      state.messages = typeof next === "function" ? next(state.messages) : next;
    },
    get status(): string {
      return state.status;
    },
  };
  return helpers;
}

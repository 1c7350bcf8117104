import { AbstractChat, type ChatState, getToolName, isToolUIPart, type UIMessage } from "ai";
import { waitFor } from "xstate";
import { ChatLink, limitsOf } from "../assistant/ChatLink.js";
import { gatewayChat } from "../assistant/gatewayChat.js";
import { partsOfTurn, type ToolPart } from "../assistant/turn.js";
import { type Host, hostOf, READ_PAGE, soon } from "../core/host.js";
import type { ConfirmRequest, Executor, Tool } from "../core/index.js";
import { createGateway, type GatewayOptions } from "../gateway/index.js";
import { type Answer, giveAnswer } from "../testing/answers.js";
import type { EvalOptions } from "./types.js";

// Nothing is sent there: the request goes straight to the gateway's handler.
const API = "http://evaluation.invalid/gateway";

/** One reply of the model, and the tools that it was offered. */
export interface Step {
  tools: Tool[];
  text: string;
  calls: ToolPart[];
}

class PlainChat extends AbstractChat<UIMessage> {}

/** One turn of the assistant, with no React and no network between it and the gateway. */
export class Turn {
  readonly link: ChatLink;
  /** The ids of the actions that asked the person, and of those that got no answer. */
  readonly prompts: string[] = [];
  readonly unanswered: string[] = [];
  tokens = 0;

  readonly #host: Host;
  readonly #chat: Pick<PlainChat, "sendMessage">;
  /** By the number of earlier replies, since a request that was too long is sent again. */
  readonly #offered: Tool[][] = [];

  constructor(executor: Executor, model: GatewayOptions["model"], options: EvalOptions) {
    this.#host = hostOf(executor);
    this.link = new ChatLink(executor, limitsOf(options));
    const { system, providerOptions, maxRetries } = options;
    const gateway = createGateway({
      model,
      system,
      providerOptions,
      maxRetries,
      authorize: () => true,
      onFinish: ({ usage }) => (this.tokens += usage.totalTokens ?? 0),
    });
    const init = gatewayChat(this.link, this.#host, {
      api: API,
      fetch: (url, request) => {
        const { tools } = JSON.parse(request?.body as string) as { tools: Tool[] };
        this.#offered[this.steps().length] = tools;
        return gateway(new Request(url, request));
      },
    });
    this.#chat = this.link.connect(helpersOf(new PlainChat({ ...init, state: createChatState() })));
  }

  /** Resolves when the turn has ended, however it did. */
  async ask(text: string, answerTo: (prompt: ConfirmRequest) => Answer | undefined): Promise<void> {
    const stopNotes = this.link.notes.watch();
    // Ahead of every handler, so that neither the app's prompt nor its `onConfirm` answers instead.
    const uncover = this.#host.page.prompts.cover((request) => {
      this.#answer(request, answerTo(request));
      return true;
    });
    try {
      await this.#chat.sendMessage({ parts: [{ type: "text", text }] });
      await waitFor(this.link.actor, (turn) => turn.matches("idle"));
    } finally {
      uncover();
      stopNotes();
    }
  }

  steps(): Step[] {
    const steps: Step[] = [];
    for (const part of partsOfTurn(this.link.messages())) {
      if (part.type === "step-start") {
        steps.push({ tools: this.#offered[steps.length] ?? [], text: "", calls: [] });
      }
      const step = steps.at(-1);
      if (step && part.type === "text") step.text += part.text;
      if (isToolUIPart(part)) step?.calls.push(part);
    }
    return steps;
  }

  /** The tools of the latest request. */
  offered(): Tool[] {
    return this.#offered.at(-1) ?? [];
  }

  /** Even an action that is declared as a read may change something. */
  hasRunAction(): boolean {
    return this.steps().some(({ calls }) => calls.some((it) => getToolName(it) !== READ_PAGE));
  }

  #answer(request: ConfirmRequest, answer: Answer | undefined): void {
    this.prompts.push(request.action.id);
    if (answer === undefined) this.unanswered.push(request.action.id);
    if (answer !== "ignore") soon(() => giveAnswer(request, answer ?? "decline"));
  }
}

/** What the link uses of `useChat`'s result. */
function helpersOf(chat: PlainChat): Pick<PlainChat, "sendMessage"> {
  const { sendMessage, addToolOutput, clearError, stop } = chat;
  const helpers = {
    sendMessage,
    addToolOutput,
    clearError,
    stop,
    setMessages(next: UIMessage[] | ((messages: UIMessage[]) => UIMessage[])): void {
      chat.messages = typeof next === "function" ? next(chat.messages) : next;
    },
    get status(): string {
      return chat.status;
    },
  };
  return helpers;
}

function createChatState(): ChatState<UIMessage> {
  const state: ChatState<UIMessage> = {
    status: "ready",
    error: undefined,
    messages: [],
    pushMessage: (message) => void (state.messages = [...state.messages, state.snapshot(message)]),
    popMessage: () => void (state.messages = state.messages.slice(0, -1)),
    replaceMessage(index, message) {
      state.messages = state.messages.with(index, state.snapshot(message));
    },
    snapshot: (value) => structuredClone(value),
  };
  return state;
}

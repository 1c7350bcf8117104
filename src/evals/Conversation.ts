import { getToolName, isToolUIPart } from "ai";
import { waitFor } from "xstate";
import type { LoopLimit } from "../../machines/turn.types.js";
import { ChatLink, limitsOf } from "../assistant/ChatLink.js";
import { gatewayChat } from "../assistant/gatewayChat.js";
import { partsOfTurn, type ToolPart } from "../assistant/turn.js";
import { type Host, hostOf, READ_PAGE, soon } from "../core/host.js";
import type { ConfirmRequest, Executor, Tool } from "../core/index.js";
import { createGateway, type GatewayOptions } from "../gateway/index.js";
import { type Answer, checkAnswers, giveAnswer } from "../testing/answers.js";
import type { Job } from "./options.js";
import { createPlainChat, type PlainChat } from "./plainChat.js";
import type { EvalOptions } from "./types.js";

// Nothing is sent there: the request goes straight to the gateway's handler.
const API = "http://evaluation.invalid/gateway";

/** One reply of the model, and the tools that it was offered. */
export interface Step {
  tools: Tool[];
  text: string;
  calls: ToolPart[];
}

/** A request to the model, with the replies that came before it. */
export interface ModelRequest {
  earlier: Step[];
  tools: Tool[];
}

/** All that was said and asked, and how it ended. */
export interface Talk {
  steps: Step[];
  /** The ids of the actions that asked the person, and of those that got no answer. */
  prompts: string[];
  unanswered: string[];
  tokens: number;
  hasRunAction: boolean;
  loopLimit: LoopLimit | null;
  /** Why the last request gave no whole reply. */
  failure: string | undefined;
  /** Whether it was stopped while it waited for the model. */
  wasWithModel: boolean;
}

interface Listeners {
  onProgress: () => void;
  onMistake: (mistake: unknown) => void;
}

/** The turns of one run, with no React and no network between the assistant and the gateway. */
export class Conversation {
  readonly #host: Host;
  readonly #link: ChatLink;
  readonly #chat: PlainChat;
  readonly #onMistake: Listeners["onMistake"];
  readonly #messagesLeft: string[];
  readonly #answerTo: (prompt: ConfirmRequest) => Answer | undefined;
  readonly #prompts: string[] = [];
  readonly #unanswered: string[] = [];
  /** By the number of earlier replies, since a request that was too long is sent again. */
  readonly #requests: ModelRequest[] = [];
  /** The replies of earlier turns, which a shortened conversation no longer holds. */
  #earlierTurns: Step[] = [];
  #tokens = 0;
  #wasWithModel = false;

  constructor(
    executor: Executor,
    model: GatewayOptions["model"],
    options: EvalOptions,
    { messages, answers }: Job,
    { onProgress, onMistake }: Listeners,
  ) {
    const { system, providerOptions, maxRetries } = options;
    const answersLeft = typeof answers === "function" ? [] : [...answers];
    this.#answerTo = typeof answers === "function" ? answers : () => answersLeft.shift();
    this.#messagesLeft = [...messages];
    this.#onMistake = onMistake;
    this.#host = hostOf(executor);
    this.#link = new ChatLink(executor, limitsOf(options));
    const gateway = createGateway({
      model,
      system,
      providerOptions,
      maxRetries,
      authorize: () => true,
      onFinish: ({ usage }) => (this.#tokens += usage.totalTokens ?? 0),
    });
    const init = gatewayChat(this.#link, this.#host, {
      api: API,
      fetch: async (url, request) => {
        const { tools } = JSON.parse(request?.body as string) as { tools: Tool[] };
        const earlier = this.#steps();
        this.#requests[earlier.length] = { earlier, tools };
        const response = await gateway(new Request(url, request));
        // A provider's fault comes inside the stream, and a request that is too large is shortened.
        if (response.ok || response.status === 413) return response;
        onMistake(new Error(`The gateway refused a request: ${await response.clone().text()}`));
        return response;
      },
    });
    // The gateway opens its stream before the model has said anything.
    const onChange = (): unknown =>
      this.#steps().length > this.#earlierTurns.length && onProgress();
    this.#chat = this.#link.connect(createPlainChat(init, onChange));
  }

  /** Sends the person's next message. It resolves when that turn has ended, however it did. */
  async sendNext(): Promise<{ hasWritten: boolean; hasNext: boolean }> {
    this.#earlierTurns = this.#steps();
    const stopNotes = this.#link.notes.watch();
    // Ahead of every handler, so that neither the app's prompt nor its `onConfirm` answers instead.
    const uncover = this.#host.page.prompts.cover((prompt) => {
      this.#answer(prompt);
      return true;
    });
    try {
      const text = this.#messagesLeft.shift() as string;
      await this.#chat.sendMessage({ parts: [{ type: "text", text }] });
      await waitFor(this.#link.actor, (turn) => turn.matches("idle"));
    } finally {
      uncover();
      stopNotes();
    }
    const { hasRunAction, failure, loopLimit } = this.summary();
    const hasNext = this.#messagesLeft.length > 0 && !failure && !loopLimit;
    return { hasWritten: hasRunAction, hasNext };
  }

  stop(): void {
    this.#wasWithModel = this.#link.turn.matches("streaming");
    void this.#link.stop();
  }

  /** The latest one. */
  request(): ModelRequest {
    return this.#requests.at(-1) as ModelRequest;
  }

  summary(): Talk {
    const { hasFailed, failure, notice, loopLimit } = this.#link.turn.context;
    const steps = this.#steps();
    const isBroken = notice === "cutOff" || notice === "tooLong";
    return {
      steps,
      prompts: this.#prompts,
      unanswered: this.#unanswered,
      tokens: this.#tokens,
      // Even an action that is declared as a read may change something.
      hasRunAction: steps.some(({ calls }) => calls.some((it) => getToolName(it) !== READ_PAGE)),
      loopLimit,
      failure: isBroken ? notice : hasFailed ? (failure ?? "unknown") : undefined,
      wasWithModel: this.#wasWithModel,
    };
  }

  #steps(): Step[] {
    const steps = [...this.#earlierTurns];
    for (const part of partsOfTurn(this.#link.messages())) {
      if (part.type === "step-start") {
        steps.push({ tools: this.#requests[steps.length]?.tools ?? [], text: "", calls: [] });
      }
      const step = steps.at(-1);
      if (step && part.type === "text") step.text += part.text;
      if (isToolUIPart(part)) step?.calls.push(part);
    }
    return steps;
  }

  #answer(prompt: ConfirmRequest): void {
    let answer: Answer | undefined;
    try {
      const given = this.#answerTo(prompt);
      if (given !== undefined) checkAnswers([given]);
      answer = given;
    } catch (thrown) {
      this.#onMistake(thrown);
    }
    this.#prompts.push(prompt.action.id);
    if (answer === undefined) this.#unanswered.push(prompt.action.id);
    const reply = answer ?? "decline";
    if (reply !== "ignore") soon(() => giveAnswer(prompt, reply));
  }
}

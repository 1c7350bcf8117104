import type { UseChatHelpers } from "@ai-sdk/react";
import { type FinishReason, lastAssistantMessageIsCompleteWithToolCalls, type UIMessage } from "ai";
import { type Actor, type SnapshotFrom, waitFor } from "xstate";
import { turnMachine } from "../../machines/turn.js";
import type { TurnEffect, TurnEnding, TurnEvent } from "../../machines/turn.types.js";
import {
  type Chart,
  createChart,
  type Effects,
  type Host,
  hostOf,
  type RunStart,
} from "../core/host.js";
import type { Executor } from "../core/index.js";
import { reportAssistantError } from "../react/assistantErrors.js";
import { withIdFreed, withoutForeignIds } from "./callIds.js";
import { type CallNotes, createCallNotes, newsOf, withNotes } from "./callNotes.js";
import { keptOf } from "./letGo.js";
import { type BodyLimits, type RequestBody, requestBody } from "./requestBody.js";
import { shorten } from "./shorten.js";
import { createToolRunner, type ToolCall, type ToolRunner } from "./toolRunner.js";
import { Toolbox } from "./tools/Toolbox.js";
import {
  idOfTurn,
  noticeOf,
  repeatsOfTurn,
  splitTurns,
  stepsOfTurn,
  toolPartsOf,
  withStop,
} from "./turn.js";

export type Chat = UseChatHelpers<UIMessage>;
export type Turn = SnapshotFrom<typeof turnMachine>;

type Limits = BodyLimits & { maxSteps: number; stallMs: number | undefined };

export function limitsOf(
  { maxTools = 128, maxSteps = 20, pageLimit = 6_000 }: Partial<Omit<Limits, "stallMs">>,
  stallMs?: number,
): Limits {
  return { maxTools, maxSteps, pageLimit, stallMs };
}

/** What keeps the conversation, and so has a say before a turn begins and before a write runs. */
export interface Keeper {
  /** Brings the conversation up to date and calls `start`, unless a retry is no longer called for. */
  begin: (isRetry: boolean, start: () => Promise<unknown>) => Promise<void>;
  mayWrite: (toolCallId: string, start: RunStart) => boolean;
}

// A conversation that was put aside may come back, and its calls may yet get late results.
const RECENT_TURNS = 20;

const INTERRUPTED = "they sent a new message instead of answering";

/** Joins one `useChat` to the executor: tells the turn's chart what happens, and carries out its effects. */
export class ChatLink {
  readonly runner: ToolRunner;
  readonly notes: CallNotes;
  /** It starts with the first event, so that a render that React discards leaves nothing running. */
  readonly actor: Actor<typeof turnMachine>;

  readonly #host: Host;
  readonly #toolbox: Toolbox;
  readonly #chart: Chart<typeof turnMachine, TurnEffect, []>;
  /** The calls, and the requests that were started here, until each has ended. */
  readonly #work = new Set<Promise<unknown>>();
  /** One for each live call. Node warns of more than ten listeners on a shared signal. */
  readonly #liveCalls = new Set<AbortController>();
  /** By tool call id, the turn of each call that was made here. It outlasts the conversation for a while. */
  readonly #ranIn = new Map<string, string>();
  #limits: Limits;
  #chat: Chat | undefined;
  #keeper: Keeper | undefined;
  #calls = new AbortController();
  #seenError: Error | undefined;

  readonly #effects: Effects<TurnEffect> = {
    allowCalls: () => {
      if (this.#calls.signal.aborted) this.#calls = new AbortController();
    },
    declinePrompt: () => this.runner.declineOpenPrompt(INTERRUPTED),
    markStopped: () => this.#chat?.setMessages((messages) => withStop(messages, true)),
    abortRequest: () => void this.#chat?.stop(),
    reportStall: () => {
      const message = `The assistant's request failed (stalled): its endpoint sent nothing for ${this.#limits.stallMs} ms.`;
      reportAssistantError(this.#host, new Error(message));
    },
    cancelWork: () => {
      for (const controller of [this.#calls, ...this.#liveCalls]) controller.abort();
      const work = [...this.#work, Promise.resolve(this.#chat?.stop())];
      void Promise.allSettled(work).then(() => this.send({ type: "work.ended" }));
    },
    shorten: () =>
      this.#chat?.setMessages((messages) => {
        const shorter = shorten(messages);
        this.send({ type: shorter ? "shorten.done" : "shorten.failed" });
        return shorter ?? messages;
      }),
    resend: () => void this.#track(this.#connected().sendMessage()),
  };

  constructor(executor: Executor, limits: Limits) {
    this.#host = hostOf(executor);
    this.#limits = limits;
    this.notes = createCallNotes(executor);
    this.#toolbox = new Toolbox(this.#host);
    this.runner = createToolRunner(executor, this.notes, this.#toolbox);
    this.#chart = createChart(turnMachine, this.#effects, this.#host, { name: "assistant" });
    this.actor = this.#chart.actor;
  }

  get turn(): Turn {
    return this.actor.getSnapshot();
  }

  setLimits(limits: Limits): void {
    this.#limits = limits;
  }

  setKeeper(keeper: Keeper): void {
    this.#keeper = keeper;
  }

  send(event: TurnEvent): void {
    this.#host.page.turns?.add(this.actor);
    this.#chart.start([]);
    this.#chart.send(event);
  }

  readonly body = (): RequestBody => {
    const { maxTools, pageLimit, stallMs } = this.#limits;
    const messages = keptOf(this.messages()).kept;
    const choice = this.#toolbox.choose(messages, maxTools);
    const body = requestBody(this.#host, choice, pageLimit, newsOf(this.notes.on(messages)));
    this.runner.noteSent(body.tools.map(({ name }) => name));
    this.send({ type: "request.sent", omittedTools: choice.omitted, stallMs });
    return body;
  };

  // It returns nothing: the SDK awaits this callback, and `addToolOutput` would wait behind it.
  readonly onToolCall = ({ toolCall }: { toolCall: ToolCall }): void => {
    const chat = this.#connected();
    const { toolName: tool, toolCallId } = toolCall;
    if (!this.runner.owns(tool)) return;
    const messages = withIdFreed(this.messages(), toolCallId, this.notes);
    this.#setMessages(messages);
    this.#ranIn.delete(toolCallId);
    this.#ranIn.set(toolCallId, idOfTurn(splitTurns(messages).at(-1) ?? []));
    this.send({ type: "call.started" });
    // Not `AbortSignal.any`, which Safari has only since 17.4.
    const call = new AbortController();
    const { signal } = call;
    if (this.#calls.signal.aborted) call.abort();
    this.#liveCalls.add(call);
    void this.#track(
      this.runner
        .run(toolCall, signal, (start) => this.#mayWrite(toolCallId, start))
        .then((output) => chat.addToolOutput({ tool, toolCallId, output }))
        .catch(this.#host.report)
        .finally(() => {
          this.#liveCalls.delete(call);
          this.send({ type: "call.ended" });
        }),
    );
  };

  readonly onFinish = (end: {
    messages: UIMessage[];
    isAbort: boolean;
    isError: boolean;
    finishReason?: FinishReason | undefined;
  }): void => {
    if (end.isError) return this.send({ type: "request.failed" });
    // The person's own Stop has left `streaming` already, so an abort that counts is someone else's.
    const notice = end.isAbort ? "cutOff" : noticeOf(end.messages, end.finishReason);
    this.send({ type: "reply.ended", hasResults: this.#hasNewResults(end.messages), notice });
  };

  /** For a chat whose `onFinish` is not ours. */
  noticeFailure(): void {
    const error = this.#chat?.error;
    if (error && error !== this.#seenError) this.send({ type: "request.failed" });
    this.#seenError = error;
  }

  // The SDK asks when the reply ends and when each result arrives after that.
  readonly sendAutomaticallyWhen = ({ messages }: { messages: UIMessage[] }): boolean => {
    const step = stepsOfTurn(messages);
    if (step === this.turn.context.answeredStep) return false;
    const hasResults = this.#hasNewResults(messages);
    if (this.turn.matches("streaming")) {
      const hasFailed = this.#chat?.status === "error";
      this.send(hasFailed ? { type: "request.failed" } : { type: "reply.ended", hasResults });
    }
    if (!hasResults) return false;
    const { maxSteps } = this.#limits;
    this.send({ type: "results.ready", step, maxSteps, repeats: repeatsOfTurn(messages) });
    return this.turn.matches("streaming");
  };

  readonly connect = <Helpers extends object>(helpers: Helpers): Helpers => {
    const chat = (this.#chat = helpers as Chat);
    return {
      ...helpers,
      stop: this.stop,
      sendMessage: (...[message, options]: Parameters<Chat["sendMessage"]>) =>
        this.#startTurn(message === undefined, () => chat.sendMessage(message, options)),
      regenerate: (...options: Parameters<Chat["regenerate"]>) =>
        this.#startTurn(true, () => chat.regenerate(...options)),
    };
  };

  /** Resolves once every call has its result, which the next request needs. */
  readonly stop = async (): Promise<void> => {
    this.send({ type: "stop" });
    // A stream that the app resumed by itself is unknown to the chart.
    if (this.turn.matches("idle")) await this.#chat?.stop();
    else await this.#leaves("stopping");
  };

  /** Stops whatever is under way, and then puts `messages` in the place of the conversation. */
  readonly reset = (messages: UIMessage[], onReset?: () => void): Promise<void> =>
    this.#whenIdle("stop", () => {
      const chat = this.#connected();
      this.send({ type: "reset" });
      chat.setMessages(withoutForeignIds(messages, this.#ranIn));
      chat.clearError();
      onReset?.();
    });

  /** Changes the messages, and leaves the turn as it is. */
  replace(messages: UIMessage[]): void {
    this.#setMessages(withoutForeignIds(messages, this.#ranIn));
  }

  /** Says that the last turn is now one from another page, and how that ended. */
  restore(ending: TurnEnding | undefined): void {
    this.#connected().clearError();
    this.send({ type: "restore", ending });
  }

  /** The conversation as it is now. `chat.messages` is only as it was at the last render. */
  messages(): UIMessage[] {
    let current: UIMessage[] = [];
    this.#chat?.setMessages((messages) => (current = messages));
    return current;
  }

  /** By tool call id, the turn of each call that this chat has passed to the executor. */
  ownCalls(): Map<string, string> {
    return new Map([...this.#ranIn].filter(([toolCallId]) => this.runner.hasRun(toolCallId)));
  }

  isOwnCall(toolCallId: string, turnId: string): boolean {
    return this.#ranIn.get(toolCallId) === turnId && this.runner.hasRun(toolCallId);
  }

  /** Forgets the calls of the turns that are neither sent any more nor recent. */
  #forgetOldCalls(): void {
    const messages = this.messages();
    const recent = [...new Set(this.#ranIn.values())].slice(-RECENT_TURNS);
    const kept = new Set([...recent, ...splitTurns(keptOf(messages).kept).map(idOfTurn)]);
    const old = new Set([...this.#ranIn].flatMap(([id, turn]) => (kept.has(turn) ? [] : id)));
    if (old.size === 0) return;
    // The app may still save a turn that was let go, so that keeps its notes.
    const isOld = (it: UIMessage): boolean =>
      toolPartsOf([it]).some((part) => old.has(part.toolCallId));
    this.#setMessages(
      messages.flatMap((it) => (isOld(it) ? withNotes([it], this.notes.on([it])) : it)),
    );
    for (const toolCallId of old) {
      this.#ranIn.delete(toolCallId);
      this.runner.forget(toolCallId);
    }
  }

  #setMessages(messages: UIMessage[]): void {
    const current = this.messages();
    if (messages.length !== current.length || messages.some((it, index) => it !== current[index]))
      this.#connected().setMessages(messages);
  }

  async #startTurn(isRetry: boolean, request: () => Promise<void>): Promise<void> {
    if (isRetry && this.turn.matches("finishingCalls")) await this.#leaves("finishingCalls");
    const start = (): Promise<unknown> => {
      this.#forgetOldCalls();
      this.#connected().setMessages((messages) => {
        this.runner.startTurn(keptOf(messages).kept, isRetry);
        return isRetry ? withStop(messages, false) : messages;
      });
      this.send({ type: "send" });
      return this.#track(request()).catch((thrown: unknown) => {
        this.send({ type: "request.failed" });
        throw thrown;
      });
    };
    await this.#whenIdle("interrupt", () => this.#keeper?.begin(isRetry, start) ?? start());
  }

  #mayWrite(toolCallId: string, start: RunStart): boolean {
    const isAllowed = this.#keeper?.mayWrite(toolCallId, start) ?? true;
    if (!isAllowed) this.send({ type: "stop" });
    return isAllowed;
  }

  /** Runs `next` in the same tick in which the chart is seen to be idle, so that two never overlap. */
  async #whenIdle(type: "stop" | "interrupt", next: () => unknown): Promise<void> {
    while (!this.turn.matches("idle")) {
      this.send({ type });
      await this.#leaves("stopping");
    }
    await next();
  }

  #leaves(state: "stopping" | "finishingCalls"): Promise<unknown> {
    return waitFor(this.actor, (turn) => !turn.matches(state));
  }

  #hasNewResults(messages: UIMessage[]): boolean {
    const isNew = stepsOfTurn(messages) !== this.turn.context.answeredStep;
    return isNew && lastAssistantMessageIsCompleteWithToolCalls({ messages });
  }

  #track(work: Promise<unknown>): Promise<unknown> {
    this.#work.add(work);
    return work.finally(() => this.#work.delete(work));
  }

  #connected(): Chat {
    if (this.#chat) return this.#chat;
    throw new Error("Pass useChat's result to connect(), so that tool calls can be answered.");
  }
}

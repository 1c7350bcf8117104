import { assign, setup } from "xstate";
import type { LoopLimit, TurnContext, TurnEffect, TurnEvent } from "./turn.types.js";

const MAX_REPEATS = 3;
const MAX_SHORTENINGS = 20;
const STOP_TIMEOUT = 5_000;
/** Ends a dead connection. The gateway sends keep-alives, and reports a stalled provider itself. */
export const STALL_TIMEOUT = 90_000;

const provided = (): void => {};

const effects: Record<TurnEffect, () => void> = {
  allowCalls: provided,
  declinePrompt: provided,
  markStopped: provided,
  cancelWork: provided,
  abortRequest: provided,
  reportStall: provided,
  shorten: provided,
  resend: provided,
};

export const NEW_TURN = {
  answeredStep: null,
  hasOverflowed: false,
  shortenings: 0,
  notice: null,
  hasFailed: false,
  failure: null,
  loopLimit: null,
} satisfies Partial<TurnContext>;

function loopLimitOf(event: TurnEvent): LoopLimit | null {
  if (event.type !== "results.ready") return null;
  if (event.step >= event.maxSteps) return { reason: "steps", limit: event.maxSteps };
  return event.repeats >= MAX_REPEATS ? { reason: "repeats", limit: MAX_REPEATS } : null;
}

const noticeOf = (event: TurnEvent): TurnContext["notice"] =>
  (event.type === "reply.ended" && event.notice) || null;

export const turnSetup = setup({
  types: {} as { context: TurnContext; events: TurnEvent },
  delays: { stop: STOP_TIMEOUT, stall: ({ context }) => context.stallMs ?? STALL_TIMEOUT },
  guards: {
    hasNotice: ({ event }) => noticeOf(event) !== null,
    hasCalls: ({ context, event }) =>
      context.liveCalls > 0 || (event.type === "reply.ended" && event.hasResults),
    hasNoCalls: ({ context }) => context.liveCalls === 0,
    isLastCall: ({ context }) => context.liveCalls === 1,
    hasStallLimit: ({ context }) => context.stallMs !== null,
    isAtLimit: ({ event }) => loopLimitOf(event) !== null,
    mayShorten: ({ context }) => context.hasOverflowed && context.shortenings < MAX_SHORTENINGS,
  },
  actions: {
    ...effects,
    beginTurn: assign(NEW_TURN),
    forgetTools: assign({ omittedTools: [] }),
    noteRequest: assign(({ event }) =>
      event.type === "request.sent"
        ? { omittedTools: event.omittedTools, stallMs: event.stallMs ?? null }
        : {},
    ),
    noteOverflow: assign({ hasOverflowed: true }),
    noteFailure: assign(({ event }) =>
      event.type === "request.diagnosed" ? { failure: event.failure } : {},
    ),
    noteFailed: assign({ hasFailed: true }),
    noteStall: assign({ hasFailed: true, failure: "stalled" }),
    noteEnding: assign(({ event }) => {
      if (event.type !== "restore" || !event.ending) return {};
      if ("notice" in event.ending) return event.ending;
      const { failure } = event.ending;
      return { hasFailed: true, failure: failure === "unknown" ? null : failure };
    }),
    noteShortened: assign({
      hasOverflowed: false,
      failure: null,
      shortenings: ({ context }) => context.shortenings + 1,
    }),
    noteTooLong: assign({ notice: "tooLong" }),
    noteNotice: assign({ notice: ({ event }) => noticeOf(event) }),
    noteResults: assign(({ event }) =>
      event.type === "results.ready"
        ? { answeredStep: event.step, loopLimit: loopLimitOf(event) }
        : {},
    ),
    addCall: assign({ liveCalls: ({ context }) => context.liveCalls + 1 }),
    removeCall: assign({ liveCalls: ({ context }) => context.liveCalls - 1 }),
  },
});

/** The actions that the chart names and `turnMachine.provide({ actions })` implements. */
export type TurnEffect =
  | "allowCalls"
  | "declinePrompt"
  | "markStopped"
  | "cancelWork"
  | "abortRequest"
  | "reportStall"
  | "shorten"
  | "resend";

/**
 * Why the model was not asked to go on: it took too many steps, or kept repeating a failing call.
 *
 * @example
 * const limit: LoopLimit = { reason: "steps", limit: 20 };
 */
export interface LoopLimit {
  reason: "steps" | "repeats";
  limit: number;
}

/** Why a turn ended with no proper answer. */
export type TurnNotice = "refused" | "empty" | "length" | "cutOff" | "tooLong";

/** Why a request failed. `notAllowed` is the app's server's refusal, and `badKey` the provider's. */
export type TurnFailure =
  | "offline"
  | "notAllowed"
  | "notFound"
  | "badKey"
  | "busy"
  | "stalled"
  | "fault"
  | "rejected"
  | "cutOff";

/** How a turn went wrong, which outlives a reload. `unknown` is a failure with no known cause. */
export type TurnEnding = { notice: TurnNotice } | { failure: TurnFailure | "unknown" };

/** It holds no text of the conversation, so an inspector sees none. */
export interface TurnContext {
  /** The calls that have started and do not have their results yet. */
  liveCalls: number;
  /** The last reply of this turn whose results were dealt with, counted from 1. */
  answeredStep: number | null;
  /** Whether the current request was refused for its size. */
  hasOverflowed: boolean;
  /** How often this turn has left part of the conversation out. */
  shortenings: number;
  notice: TurnNotice | null;
  hasFailed: boolean;
  failure: TurnFailure | null;
  /** The longest silence from the endpoint. It is null where the request is the app's own. */
  stallMs: number | null;
  loopLimit: LoopLimit | null;
  /** The tools that the last request had no room for. */
  omittedTools: readonly string[];
}

export type TurnEvent =
  /** From the person. `interrupt` comes before `send` or `reset` if the turn is still going. */
  | { type: "send" | "stop" | "interrupt" | "reset" }
  | { type: "request.sent"; omittedTools: readonly string[]; stallMs?: number | undefined }
  /** Something has arrived from the endpoint. */
  | { type: "reply.progressed" }
  /** A turn from another page is now the last one. */
  | { type: "restore"; ending: TurnEnding | undefined }
  | { type: "request.overflowed" | "request.failed" }
  /** Comes before `request.failed`, if the cause is known. */
  | { type: "request.diagnosed"; failure: TurnFailure }
  /** `hasResults` says that the reply made calls, and that all of them are answered already. */
  | { type: "reply.ended"; hasResults: boolean; notice?: TurnNotice | undefined }
  | { type: "call.started" | "call.ended" }
  /** `repeats` is the most times that one call has failed in this turn. */
  | { type: "results.ready"; step: number; maxSteps: number; repeats: number }
  | { type: "shorten.done" | "shorten.failed" }
  | { type: "work.ended" };

import { assertEvent, assign, setup } from "xstate";
import type { CallContext, CallEffect, CallEvent, CallInput } from "./call.types.js";
import { explain } from "./explain.js";
import type { ErrorCode, Receipt } from "./receipt.js";
import { DEFAULT_TIMEOUTS, POLL_INTERVAL } from "./timeouts.js";

// Ends the exchange with a scripted approver that keeps sending the same invalid edit.
const MAX_INVALID_EDITS = 50;

const provided = (): void => {};

const effects: Record<CallEffect, () => void> = {
  enqueue: provided,
  lookUp: provided,
  validate: provided,
  askPolicy: provided,
  askPerson: provided,
  validateEdit: provided,
  closePrompt: provided,
  snapshotPage: provided,
  run: provided,
  runFlow: provided,
  abortRun: provided,
  awaitCommit: provided,
  watchPage: provided,
  stopWatching: provided,
  check: provided,
  checkAtDeadline: provided,
  diffPage: provided,
};

export const callSetup = setup({
  types: {} as { context: CallContext; events: CallEvent; input: CallInput; output: Receipt },
  delays: {
    confirm: ({ context }) => context.timeouts.confirm,
    run: ({ context }) => context.timeouts.run,
    expect: ({ context }) => context.timeouts.expect,
    settle: ({ context }) => context.timeouts.settle,
    poll: POLL_INTERVAL,
  },
  guards: {
    isApproved: ({ context }) => context.approved,
    isFlow: ({ context }) => context.isFlow,
    hasExpect: ({ context }) => context.expect !== undefined,
    hasNoError: ({ context }) => context.error === undefined,
    mayEditAgain: ({ context }) => context.invalidEdits < MAX_INVALID_EDITS,
  },
  actions: {
    ...effects,
    noteAction: assign(({ context, event }) => {
      assertEvent(event, "lookup.found");
      return {
        action: event.action,
        isFlow: event.isFlow ?? false,
        timeouts: { ...context.timeouts, ...event.timeouts },
        ...(event.expect !== undefined && { expect: event.expect }),
      };
    }),
    noteArgs: assign(({ event }) => {
      assertEvent(event, "args.valid");
      return { args: event.args };
    }),
    noteEdit: assign(({ event }) => {
      assertEvent(event, "args.valid");
      return { args: event.args, edited: true };
    }),
    noteProblem: assign(({ context, event }) => {
      assertEvent(event, ["args.invalid", "expect.unmet"]);
      return {
        problem: event.detail ?? null,
        invalidEdits: context.invalidEdits + (event.type === "args.invalid" ? 1 : 0),
      };
    }),
    noteApproval: assign({ approved: true, problem: null }),
    noteRan: assign({ ran: true }),
    noteResult: assign(({ event }) => {
      assertEvent(event, "run.returned");
      return event.data === undefined ? {} : { data: event.data };
    }),
    noteMet: assign(({ context, event }) => {
      assertEvent(event, "expect.met");
      if (event.expect === undefined) return {};
      const warning = `The expectation changed during the call. "${context.expect}" was promised, and may not hold.`;
      return { expect: event.expect, warnings: [warning] };
    }),
    noteSteps: assign(({ event }) => {
      assertEvent(event, ["flow.succeeded", "flow.failed", "flow.stopped"]);
      return { steps: event.steps };
    }),
    noteChanges: assign(({ context, event }) => {
      assertEvent(event, "diff.done");
      return { changed: event.changed, warnings: [...context.warnings, ...(event.warnings ?? [])] };
    }),
    noteError: assign(({ context, event }, { code }: { code: ErrorCode }) => ({
      action: ("action" in event && event.action) || context.action,
      ...(code === "EXPECTATION_FAILED" && "detail" in event && { problem: event.detail }),
      error: {
        code,
        message: explain(code, context, "detail" in event ? event.detail : undefined),
      },
    })),
    noteCancelled: assign(({ context }) => ({
      error: { code: "CANCELLED" as const, message: explain("CANCELLED", context) },
    })),
  },
});

export function initialContext(input: CallInput): CallContext {
  return {
    callId: input.callId,
    caller: input.caller ?? "app",
    ...(input.flowCallId !== undefined && { flowCallId: input.flowCallId }),
    action: { id: input.actionId },
    timeouts: { ...DEFAULT_TIMEOUTS, ...input.timeouts },
    isFlow: false,
    approved: false,
    edited: false,
    invalidEdits: 0,
    problem: null,
    ran: false,
    warnings: [],
  };
}

interface Failure<Also extends string = never> {
  target: string;
  actions: (Also | { type: "noteError"; params: { code: ErrorCode } })[];
}

/** Ends a call whose action never ran. */
export function refuse(code: ErrorCode): Failure {
  return { target: "#call.failed", actions: [{ type: "noteError", params: { code } }] };
}

/** Fails a call whose action ran, by way of `diff`. */
export function failAfterRun<Also extends "abortRun" | "noteSteps" = never>(
  code: ErrorCode,
  ...also: Also[]
): Failure<Also> {
  // An expectation is only checked after the UI has committed, so there is nothing to wait for.
  const target = code === "EXPECTATION_FAILED" ? "#call.diff.comparing" : "#call.diff.settling";
  return { target, actions: [...also, { type: "noteError", params: { code } }] };
}

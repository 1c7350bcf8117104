import { assign, raise, setup } from "xstate";
import type {
  CallContext,
  CallEffect,
  CallEvent,
  CallInput,
  Failure,
  FeatureEffect,
} from "./call.types.js";
import { CHART_CODES, type ChartCode, explain, explainCrash, explainUnsure } from "./explain.js";
import { READ_PAGE, SOME_CHANGE, type Receipt, type ReceiptError } from "./receipt.js";
import { isFinal, LOST } from "./refusal.js";
import { DEFAULT_TIMEOUTS, POLL_INTERVAL } from "./timeouts.js";
import { asksAnyway, type Grounds, isUnapprovedRow, mayRemember } from "./verdict.js";
import { cutSteps, doubtsAbout, isUnproven, withWarning } from "./warnings.js";

// Ends the exchange with a scripted approver that keeps sending the same invalid edit.
const MAX_INVALID_EDITS = 50;

// A check that itself causes a commit would spin without ever yielding to the deadline's timer.
const MAX_WAKES_PER_POLL = 100;

// Each fetch starts the wait again, so a check that keeps asking for new rows would never end.
const MAX_FETCH_ROUNDS = 100;

const PERSONS_ENDINGS: unknown[] = ["CONFIRMATION_DECLINED", "CONFIRMATION_TIMEOUT", "CANCELLED"];
const RESTRICTED = "Nothing ran. Call read_page with this `where` first, which needs approval";
const UNAPPROVED = "this row has come to need an approval that the person was not asked for";
const LEFT = "The server has answered, and the app has left the page";

type Note = ReturnType<typeof assign<CallContext, CallEvent, undefined, CallEvent, never>>;

/** An `assign` for events of the given types, which are the only ones that the chart gives it. */
function note<Type extends CallEvent["type"]>(
  facts: (args: {
    context: CallContext;
    event: CallEvent & { type: Type };
  }) => Partial<CallContext>,
): Note {
  return assign(facts as never);
}

/** An action for each error code, so that the chart and Stately's tools show the code. */
const failures = Object.fromEntries(
  CHART_CODES.map((code) => [
    `fail:${code}`,
    note(({ context, event }) => ({
      action: ("action" in event && event.action) || context.action,
      ...(code === "EXPECTATION_FAILED" && "detail" in event && { problem: event.detail }),
      // A check that was to clear up a doubt, and did not, leaves the call with that doubt.
      ...((code === "EXPECTATION_FAILED" && context.doubt) || failureOf(code, context, event)),
    })),
  ]),
) as Record<`fail:${ChartCode}`, Note>;

const provided = (): void => {};

const effects: Record<CallEffect | FeatureEffect, () => void> = {
  enqueue: provided,
  lookUp: provided,
  validate: provided,
  askPolicy: provided,
  askPerson: provided,
  validateEdit: provided,
  closePrompt: provided,
  snapshotPage: provided,
  watchRun: provided,
  run: provided,
  closeRequests: provided,
  runFlow: provided,
  abortRun: provided,
  awaitCommit: provided,
  watchPage: provided,
  stopWatching: provided,
  check: provided,
  checkAtDeadline: provided,
  diffPage: provided,
  matchRows: provided,
  fetchRows: provided,
  runRows: provided,
  handOff: provided,
  askOutcome: provided,
  awaitOutcome: provided,
  releaseQueue: provided,
  awaitWrites: provided,
};

/** While an outcome is pending the server has nothing new to tell, and a cancel must end soon. */
function needsRows({ fetches, isFetched, isOutcomePending, error }: CallContext): boolean {
  return Boolean(fetches && !isFetched && !isOutcomePending && error?.code !== "CANCELLED");
}

/** The rows of a `many` call are waited for even after an error, so that each one is reported. */
export function awaitsOutcome({ isOutcomePending, isMany, error }: CallContext): boolean {
  return Boolean(isOutcomePending && (isMany || !error));
}

/** While the outcome is pending, the rows from the server are those from before the run. */
export function isCheckEarly(context: CallContext, hasJustRead?: boolean): boolean {
  return Boolean((context.wasRead || hasJustRead) && context.isOutcomePending);
}

/** A check that has turned true on the server's own row knows better than a request or its reply. */
export function readsServer({ wasRead, baseline }: CallContext): boolean {
  return Boolean(wasRead) && baseline !== "met";
}

/** A check that reads the server is left to the poll, or 500 rows would keep waking each other. */
export function followsPage({ wasRead }: CallContext): boolean {
  return !wasRead;
}

/**
 * Whether a change that the page no longer shows has the check asked again. A call that promises
 * nothing is doubted only once its requests were accepted, and if only the page can show their effect.
 */
export function mayDoubt(context: CallContext): boolean {
  const { isCheckDue, expect, hasSent, changed, error, fetches } = context;
  return !isCheckDue && (expect !== undefined || Boolean(hasSent && changed && !error && !fetches));
}

/**
 * `read_page` changes nothing, so after its wait it need not queue behind later writes, which may in
 * turn be waiting for it. It does not overtake a read of the app's, which may change the view.
 * `live` includes the call itself.
 */
export function maySkipQueue(live: CallContext[]): boolean {
  return live.every(({ action, hasAwaitedWrites }) => !hasAwaitedWrites || action.id === READ_PAGE);
}

export const callSetup = setup({
  types: {} as { context: CallContext; events: CallEvent; input: CallInput; output: Receipt },
  delays: {
    confirm: ({ context }) => context.timeouts.confirm,
    run: ({ context }) => context.timeouts.run,
    expect: ({ context }) => context.timeouts.expect,
    settle: ({ context }) => context.timeouts.settle,
    outcome: ({ context }) => context.timeouts.outcome,
    poll: POLL_INTERVAL,
  },
  guards: {
    isApproved: ({ context, event }) => isApproved(context, event),
    asksAnyway: ({ event }) => asksAnyway(groundsIn(event)),
    isUnapprovedRow: ({ event }) => isUnapprovedRow(groundsIn(event)),
    isFlow: ({ context }) => context.isFlow,
    hasExpect: ({ context }) => context.expect !== undefined,
    hasNoError: ({ context }) => context.error === undefined,
    isMany: ({ context }) => !!context.isMany,
    isSingle: ({ context }) => !context.isMany,
    isHandoff: ({ context }) => !!context.isHandoff,
    isCheckDue: ({ context }) => !!context.isCheckDue,
    awaitsWrites: ({ context }) => !!context.isBehindWrites && !context.hasAwaitedWrites,
    needsRows: ({ context }) => needsRows(context),
    needsRowsToAsk: ({ context, event }) => needsRows(context) && !isApproved(context, event),
    needsRowsToCheck: ({ context }) => needsRows(context) && context.expect !== undefined,
    hasOutcome: ({ context }) => !!context.hasOutcome && !context.error,
    awaitsOutcome: ({ context }) => awaitsOutcome(context),
    isNewRequest: ({ context }) =>
      !context.hasOutcome || (!!context.hasSent && !!context.isAnswered),
    awaitsRequests: ({ context }) =>
      !!context.hasSent && !!context.isOutcomePending && !context.isAnswered,
    isLost: ({ event }) => statusIn(event) === LOST,
    // If the app itself says that the server refused, the row's new values are someone else's work.
    canAskServer: ({ context, event }) =>
      readsServer(context) && !context.error && (!!context.hasSent || !isFinal(statusIn(event))),
    canOutrankRequests: ({ context }) => readsServer(context) && !!context.hasSent,
    mayDoubt: ({ context }) => mayDoubt(context),
    // With a check, that decides: the action may be the one that signs the person out.
    isTurnedAway: ({ context: { expect, error }, event }) =>
      "sign" in event && event.sign === "turnedAway" && expect === undefined && !error,
    isInDoubt: ({ context }) => context.doubt !== undefined,
    mustStopRows: ({ context }) => awaitsOutcome(context) && !!context.error,
    hasNotRun: ({ context }) => !context.ran,
    mayFetchMore: ({ context }) => (context.rounds ?? 0) < MAX_FETCH_ROUNDS,
    // Another total begins another phase of the work.
    hasAdvanced: ({ context: { progress }, event }) =>
      "done" in event && (event.total !== progress?.total || event.done > progress.done),
    mayWake: ({ context }) => (context.wakes ?? 0) < MAX_WAKES_PER_POLL,
    mayEditAgain: ({ context }) => context.invalidEdits < MAX_INVALID_EDITS,
  },
  actions: {
    ...effects,
    ...failures,
    noteAction: note<"lookup.found">(({ context, event }) => ({
      action: event.action,
      isFlow: event.isFlow ?? false,
      isWrite: event.isWrite ?? false,
      waited: false,
      ...event.features,
      timeouts: { ...context.timeouts, ...event.timeouts },
      ...(event.expect !== undefined && { expect: event.expect }),
    })),
    noteFetch: note(() => ({ isFetched: true, waited: true })),
    noteWrites: note(() => ({ hasAwaitedWrites: true })),
    noteRestriction: note(() => ({ isRestricted: true })),
    // Any difference between the endings that no person sees would tell the caller about the rows.
    noteRefusal: note(({ context }) =>
      context.isRestricted && !PERSONS_ENDINGS.includes(context.error?.code)
        ? { error: errorOf("INVALID_PARAMS", context, RESTRICTED), extras: {} }
        : {},
    ),
    noteWait: note(() => ({ waited: true })),
    noteArgs: note<"args.valid">(({ context, event }) =>
      context.edited ? {} : { args: event.args },
    ),
    noteOffer: note<"policy.confirm">(({ event }) => ({
      canRemember: event.canRemember ?? false,
      grounds: event.grounds,
    })),
    askAnyway: raise(({ event }) => {
      const grounds = groundsIn(event) as Grounds;
      return { type: "policy.confirm" as const, grounds, canRemember: mayRemember(grounds) };
    }),
    noteUnapproved: note(({ context }) => ({
      error: errorOf("PERMISSION_DENIED", context, UNAPPROVED),
      cause: UNAPPROVED,
    })),
    noteAnswer: note<"confirm.approved" | "confirm.edited">(({ context, event }) => ({
      isRestricted: false,
      remember: Boolean(context.canRemember && event.remember),
    })),
    noteEdit: note<"args.valid">(({ event }) => ({ args: event.args, edited: true })),
    noteProblem: note<"args.invalid" | "expect.unmet">(({ context, event }) => ({
      problem: event.detail ?? null,
      invalidEdits: context.invalidEdits + (event.type === "args.invalid" ? 1 : 0),
      ...("params" in event && { invalidParams: event.params }),
    })),
    noteApproval: note(() => ({ approved: true, problem: null, isFetched: false })),
    noteBaseline: note<"run.ready" | "expect.baseline">(({ event: { baseline } }) =>
      baseline ? { baseline } : {},
    ),
    noteRan: note(() => ({ ran: true, isFetched: false })),
    noteProgress: note<"run.progressed">(({ event: { done, total } }) => ({
      progress: { done, total },
    })),
    noteSilence: note(() => ({ isUnanswered: true })),
    notePending: note(() => ({ isOutcomePending: true })),
    noteSettled: note(() => ({ isAnswered: true })),
    noteRead: note(() => ({ wasRead: true })),
    noteRequest: note(() => ({
      hasSent: true,
      hasOutcome: true,
      isOutcomePending: true,
      isAnswered: false,
    })),
    noteConcluded: note(({ event }) => ({
      isOutcomePending: false,
      ...(event.type === "outcome.confirmed" && {
        ...(event.isReloaded && { isReloaded: true }),
        onSuccess: event.isMoot ? {} : { outcome: "confirmed" as const },
      }),
    })),
    noteDoubt: note(({ context, event }) => {
      const isUnknown = event.type !== "outcome.rejected" || event.status === LOST;
      const doubt = failureOf(isUnknown ? "OUTCOME_UNKNOWN" : "OUTCOME_FAILED", context, event);
      return { doubt, isCheckDue: true, onSuccess: {} };
    }),
    noteCheckDue: note(({ context, event }) => ({
      isCheckDue: true,
      expect: context.expect ?? (event.type === "expect.doubted" ? SOME_CHANGE : undefined),
    })),
    noteVerdict: note<"run.rejected" | "rows.done" | "rows.refused">(({ context, event }) => {
      const error = context.error ?? lossIn(context) ?? event.error;
      return {
        ...(error && { error }),
        ...(error === event.error && { appReason: appReasonIn(event) }),
        ...("extras" in event && {
          ran: event.ran,
          extras: { ...context.extras, ...event.extras },
        }),
      };
    }),
    noteResult: note<"run.returned">(({ event }) =>
      event.data === undefined ? {} : { data: event.data },
    ),
    noteRound: note(({ context }) => ({ rounds: (context.rounds ?? 0) + 1 })),
    noteWake: note(({ context }) => ({ wakes: (context.wakes ?? 0) + 1 })),
    notePoll: note(() => ({ wakes: 0 })),
    noteMet: note<"expect.met">(({ context, event }) => withSeen(context, event.expect)),
    noteRedirect: note<"run.redirected">(({ context, event: { sign, detail } }) => ({
      redirect: { sign, detail },
      // A check that has held before saw the old page.
      ...(context.changed && context.expect !== undefined && { isCheckDue: true }),
    })),
    noteLeft: note(({ context }) => withSeen(context, LEFT)),
    noteSteps: note<"flow.succeeded" | "flow.failed" | "flow.stopped">(({ context, event }) =>
      cutSteps(event.steps, context.warnings),
    ),
    noteChanges: note<"diff.done">(({ context, event }) => {
      const { changed, extras, undo, warnings = [] } = event;
      return {
        changed,
        ...(isUnproven(context, changed) && { onSuccess: {} }),
        ...((undo ?? context.undo) !== undefined && { undo }),
        ...(extras && { extras: { ...context.extras, ...extras } }),
        warnings: [
          ...context.warnings,
          // A call with an outcome may be compared twice.
          ...warnings.filter((warning) => !context.warnings.includes(warning)),
          ...doubtsAbout(context, changed),
        ],
      };
    }),
    noteWarning: note<"warning">(({ context, event }) => ({
      warnings: withWarning(context.warnings, event.detail),
    })),
    noteUnread: note(({ context, event }) => {
      const cause = `its records could not be read from the server (${causeOf(event, context)})`;
      const code = context.ran ? "OUTCOME_UNKNOWN" : "ACTION_UNAVAILABLE";
      // Each of many rows has been judged by its own call.
      const isJudged = context.error ?? (context.isMany && context.ran);
      return {
        isFetched: true,
        isUnanswered: true,
        ...(!isJudged && (context.doubt ?? { error: errorOf(code, context, cause), cause })),
      };
    }),
    noteThrow: note<"effect.threw">(({ context, event }) => ({
      error: context.error ?? lossIn(context) ?? errorOf("EXECUTION_FAILED", context, event.detail),
    })),
    noteCrash: note<"ui.crashed">(({ context, event }) => ({
      error: lossIn(context) ?? {
        code: "EXECUTION_FAILED" as const,
        message: explainCrash(event.detail),
      },
    })),
  },
});

function groundsIn(event: CallEvent): Grounds | undefined {
  return "grounds" in event ? event.grounds : undefined;
}

function isApproved({ approved }: CallContext, event: CallEvent): boolean {
  return approved || Boolean(groundsIn(event)?.isParentApproved);
}

/** The receipt names only what was seen, and warns if that is not what was promised. */
function withSeen({ expect, warnings }: CallContext, seen?: string): Partial<CallContext> {
  if (seen === undefined || seen === expect) return {};
  const warning = `The expectation changed during the call. "${expect}" was promised, and may not hold.`;
  return { expect: seen, warnings: [...warnings, warning] };
}

/** The event of a deadline has no cause to quote. */
function causeOf(event: CallEvent, { timeouts }: CallContext): string | undefined {
  return "detail" in event ? event.detail : `no answer within ${timeouts.run} ms`;
}

/** Whatever else goes wrong after a lost reply, the request may have arrived, and the receipt must say so. */
function lossIn({ doubt }: CallContext): ReceiptError | undefined {
  return doubt?.error.code === "OUTCOME_UNKNOWN" ? doubt.error : undefined;
}

function statusIn(event: CallEvent): number | undefined {
  return "status" in event ? event.status : undefined;
}

/** After a lost reply the app can only guess. */
function appReasonIn(event: CallEvent): string | undefined {
  return "appReason" in event && statusIn(event) !== LOST ? event.appReason : undefined;
}

function failureOf(code: ChartCode, context: CallContext, event: CallEvent): Failure {
  const cause = "detail" in event ? event.detail : undefined;
  const refusal = event.type === "outcome.rejected" ? event : undefined;
  const unsure = refusal && !refusal.error ? explainUnsure(refusal) : undefined;
  const error = refusal?.error ?? unsure ?? errorOf(code, context, cause, statusIn(event));
  return { error, cause, appReason: appReasonIn(event), ...(unsure && { isUnsure: true }) };
}

export function errorOf(
  code: ChartCode,
  context: CallContext,
  cause?: string,
  status?: number,
): ReceiptError {
  return { code, message: explain(code, context, cause, status) };
}

export function initialContext(input: CallInput): CallContext {
  return {
    callId: input.callId,
    caller: input.caller ?? "app",
    action: { id: input.actionId },
    timeouts: { ...DEFAULT_TIMEOUTS, ...input.timeouts },
    isFlow: false,
    approved: false,
    edited: false,
    invalidEdits: 0,
    problem: null,
    ran: false,
    warnings: [],
    ...(input.flowCallId !== undefined && { flowCallId: input.flowCallId }),
  };
}

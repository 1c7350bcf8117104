import type {
  CallContext,
  CallEffect,
  CallEvent,
  CallFeatures,
  FeatureEffect,
} from "../../machines/call.types.js";
import type { ErrorCode } from "../../machines/receipt.js";
import type { Timeouts } from "../../machines/timeouts.js";
import type { CallStatePath } from "./statePath.js";

/** What each effect answers; `null` is silence. `deadline` has to pass for the goal to be reached. */
export type Route = {
  [Effect in CallEffect | FeatureEffect]?:
    | CallEvent
    | ((context: CallContext) => CallEvent | null)
    | null;
} & { deadline?: keyof Timeouts };

const detail = "A stand-in said so";

function found(isFlow: boolean, features?: CallFeatures): (context: CallContext) => CallEvent {
  return ({ action }) => ({
    type: "lookup.found",
    action,
    expect: "It worked",
    isFlow,
    ...(features && { features }),
  });
}

export const SUCCESS: Required<Omit<Route, "deadline">> = {
  enqueue: { type: "queue.turn" },
  lookUp: found(false),
  validate: { type: "args.valid", args: {} },
  askPolicy: { type: "policy.allow" },
  askPerson: { type: "confirm.approved" },
  validateEdit: { type: "args.valid", args: {} },
  snapshotPage: { type: "run.ready" },
  run: { type: "run.returned" },
  runFlow: { type: "flow.succeeded", steps: [] },
  awaitCommit: { type: "ui.committed" },
  check: { type: "expect.met" },
  checkAtDeadline: { type: "expect.unmet" },
  diffPage: { type: "diff.done", changed: { observed: false } },
  matchRows: null,
  fetchRows: { type: "fetch.done" },
  runRows: { type: "rows.done", ran: true, extras: { rows: { ok: 1, failed: [] } } },
  awaitOutcome: { type: "outcome.confirmed" },
  awaitWrites: { type: "writes.ended" },
  watchRun: null,
  closeRequests: null,
  handOff: null,
  askOutcome: null,
  releaseQueue: null,
  closePrompt: null,
  abortRun: null,
  watchPage: null,
  stopWatching: null,
};

const asked: Route = { askPolicy: { type: "policy.confirm" } };
const prompting: Route = { ...asked, askPerson: null };
const threw: Route = { run: { type: "run.threw", detail } };
const many: Route = { lookUp: found(false, { isMany: true }) };
const handoff: Route = { lookUp: found(false, { isHandoff: true }), check: null };
const pending: Route = {
  lookUp: found(false, { hasOutcome: true, onSuccess: { outcome: "confirmed" } }),
  awaitOutcome: null,
};
const fetching: Route = { lookUp: found(false, { fetches: true }), fetchRows: null };
const fetchingAfterRun: Route = {
  ...fetching,
  fetchRows: ({ ran }) => (ran ? null : { type: "fetch.done" }),
};

/** Where the way to each goal departs from `SUCCESS`. A stage's own name leads to its main wait. */
export const ROUTES: Record<CallStatePath | ErrorCode, Route> = {
  queued: { enqueue: null },
  lookup: { lookUp: null },
  validate: { validate: null },
  policy: { askPolicy: null },
  confirm: prompting,
  "confirm.matching": { ...many, askPolicy: { type: "rows.filtered" } },
  "confirm.fetching": { ...asked, ...fetching },
  "confirm.prompting": prompting,
  "confirm.prompting.waiting": prompting,
  "confirm.prompting.checkingEdit": {
    ...asked,
    askPerson: { type: "confirm.edited" },
    validateEdit: null,
  },
  "confirm.closing": { ...asked, awaitCommit: null },
  run: { run: null },
  "run.awaitingWrites": { lookUp: found(false, { isBehindWrites: true }), awaitWrites: null },
  "run.fetching": fetching,
  "run.preparing": { snapshotPage: null },
  "run.running": { run: null },
  "run.stepping": { lookUp: found(true), runFlow: null },
  "run.eachRow": { ...many, runRows: null },
  "run.handingOff": handoff,
  "run.handingOff.polling": handoff,
  awaitExpect: { check: null },
  "awaitExpect.settling": { awaitCommit: null },
  "awaitExpect.fetching": fetchingAfterRun,
  "awaitExpect.watching": { check: null },
  "awaitExpect.watching.polling": { check: null },
  "awaitExpect.lastCheck": { check: null, checkAtDeadline: null, deadline: "expect" },
  diff: { diffPage: null },
  "diff.settling": { ...threw, awaitCommit: null },
  "diff.fetching": { ...threw, ...fetchingAfterRun },
  "diff.comparing": { diffPage: null },
  "diff.awaitingOutcome": pending,
  succeeded: {},
  failed: threw,

  LIMIT_EXCEEDED: { enqueue: { type: "queue.overLimit", detail } },
  CALL_ID_CONFLICT: { enqueue: { type: "queue.conflict", detail } },
  ACTION_NOT_FOUND: { lookUp: { type: "lookup.notFound", detail } },
  ACTION_UNAVAILABLE: { lookUp: { type: "lookup.unavailable", detail } },
  APPROVAL_STALE: {
    ...asked,
    lookUp: (context) =>
      context.approved ? { type: "lookup.stale", detail } : found(false)(context),
  },
  INVALID_PARAMS: { validate: { type: "args.invalid", detail } },
  PERMISSION_DENIED: { askPolicy: { type: "policy.deny", detail } },
  CONFIRMATION_DECLINED: { ...asked, askPerson: { type: "confirm.declined" } },
  CONFIRMATION_TIMEOUT: { ...prompting, deadline: "confirm" },
  EXECUTION_FAILED: threw,
  EXECUTION_TIMEOUT: { run: null, deadline: "run" },
  FORM_INVALID: {
    run: {
      type: "run.rejected",
      error: { code: "FORM_INVALID", message: detail, fields: { email: detail } },
    },
  },
  STEP_FAILED: { lookUp: found(true), runFlow: { type: "flow.failed", steps: [], detail } },
  ROWS_FAILED: {
    ...many,
    runRows: {
      type: "rows.done",
      ran: true,
      extras: { rows: { ok: 0, failed: [{ id: "1", code: "EXECUTION_FAILED", message: detail }] } },
      error: { code: "ROWS_FAILED", message: detail },
    },
  },
  EXPECTATION_FAILED: { check: { type: "expect.broken", detail } },
  OUTCOME_FAILED: { ...pending, awaitOutcome: { type: "outcome.rejected", detail } },
  OUTCOME_UNKNOWN: { ...pending, deadline: "outcome" },
  CANCELLED: { enqueue: { type: "cancel" } },
};

import { LOST } from "../../machines/refusal.ts";

const detail = "Because";
const action = { id: "save" };
const plain = (...types) => types.map((type) => ({ type }));
const withDetail = (...types) => types.map((type) => ({ type, detail }));
const count = (effects, ...names) => effects.filter((name) => names.includes(name)).length;

// Counts stop at two, which is already one too many, so that a chart with a loop stays finite.
const add = (total, more) => Math.min(total + more, 2);

const FEATURES = [
  { hasOutcome: true },
  { hasOutcome: true, fetches: true },
  { fetches: true },
  { isMany: true },
  { isHandoff: true },
];

const featuresOf = ({ fetches, hasOutcome, isMany, isHandoff, isBehindWrites }) =>
  JSON.stringify({ fetches, hasOutcome, isMany, isHandoff, isBehindWrites });

const CHECK_ANSWERS = [
  "expect.met",
  "expect.unmet",
  "expect.broken",
  "expect.needsRows",
  "page.left",
  "page.redirected",
];
const OUTCOME_DEADLINE = "xstate.after.outcome.call.diff.awaitingOutcome";

// An event that is missing from a model is never sent, so its transitions show up as uncovered.
export const callModel = {
  input: { callId: "1", actionId: "save" },
  events: [
    ...plain("cancel", "queue.turn", "policy.allow", "policy.confirm", "run.ready"),
    ...plain("confirm.approved", "confirm.edited", "run.returned"),
    ...plain("ui.committed", "page.changed", "expect.met"),
    ...withDetail("queue.overLimit", "queue.conflict", "queue.nested"),
    ...withDetail("lookup.notFound", "lookup.unavailable", "lookup.stale", "args.invalid"),
    ...withDetail("policy.deny", "confirm.declined", "confirm.impossible", "run.threw"),
    ...withDetail("expect.unmet", "expect.broken"),
    ...withDetail("warning", "effect.threw", "ui.crashed"),
    ...plain(
      "stage.pending",
      "expect.readServer",
      "expect.needsRows",
      "outcome.settled",
      "fetch.done",
      "rows.pending",
      "outcome.confirmed",
      "expect.deferred",
      "expect.doubted",
    ),
    ...withDetail("args.overLimit", "fetch.failed"),
    ...plain("request.sent"),
    { type: "policy.allow", grounds: { rule: "always" } },
    { type: "policy.confirm", grounds: { isParentApproved: false } },
    ...plain("page.left"),
    ...["saved", "turnedAway"].map((sign) => ({ type: "run.redirected", sign, detail })),
    ...withDetail("page.redirected"),
    ...[LOST, 403, 500].map((status) => ({ type: "outcome.rejected", detail, status })),
    ...plain("writes.ended", "policy.changed", "rows.filtered", "rows.restricted"),
    ...withDetail("rows.miscounted"),
    { type: "run.progressed", done: 1, total: 2 },
    { type: "rows.done", ran: true, extras: {} },
    {
      type: "rows.refused",
      ran: false,
      extras: {},
      error: { code: "ROWS_FAILED", message: detail },
    },
    { type: "expect.baseline", baseline: "met" },
    ...[false, true].flatMap((isFlow) => [
      { type: "lookup.found", action, isFlow },
      { type: "lookup.found", action, isFlow, expect: "Saved" },
    ]),
    ...FEATURES.map((features) => ({ type: "lookup.found", action, expect: "Saved", features })),
    { type: "lookup.found", action, features: { fetches: true } },
    { type: "lookup.found", action, isFlow: true, features: { hasOutcome: true } },
    { type: "lookup.found", action, features: { isBehindWrites: true } },
    { type: "args.valid", args: {} },
    { type: "run.rejected", error: { code: "FORM_INVALID", message: detail } },
    ...["succeeded", "failed", "stopped"].map((end) => ({ type: `flow.${end}`, steps: [] })),
    { type: "diff.done", changed: { observed: true } },
  ],
  /** Leaves out what no effect sends. A second look finds the same declaration, with the same features. */
  isPossible(snapshot, { type, features = {} }, memory) {
    const { context } = snapshot;
    if (type === "lookup.found")
      return (
        !(context.approved || context.hasAwaitedWrites) ||
        featuresOf(context) === featuresOf(features)
      );
    if (type === "run.progressed") return snapshot.matches("run") && !context.progress;
    if (type === "run.redirected") return snapshot.matches("run.running");
    if (type === "request.sent") return memory.isListening;
    // A crash after the queue was given back belongs to a later call.
    if (type === "ui.crashed") return memory.holdsQueue;
    // A check is first asked just before the run.
    if (type === "expect.readServer") {
      const isChecked = snapshot.matches("run.running") || snapshot.matches("awaitExpect");
      return isChecked && context.expect !== undefined;
    }
    if (type === "expect.baseline") return snapshot.matches("run.running");
    const isEarly = context.wasRead && context.isOutcomePending;
    if (type === "expect.deferred") return isEarly;
    if (CHECK_ANSWERS.includes(type)) {
      // Only a check that reads the server asks for rows.
      return !isEarly && (type !== "expect.needsRows" || context.wasRead);
    }
    // The run itself may return a refusal, or throw because its reply was lost.
    if (type === "outcome.rejected" && snapshot.matches("run.running")) return true;
    if (type === "expect.doubted") {
      return (
        context.hasOutcome &&
        context.isOutcomePending === false &&
        !context.isCheckDue &&
        !context.error
      );
    }
    if (type.startsWith("outcome.")) return context.hasOutcome && context.isOutcomePending;
    return !type.startsWith("rows.") || context.isMany;
  },
  /** What guards and receipts read. The count of edits matters only while the prompt is open. */
  distinguish: (snapshot) => {
    const { context } = snapshot;
    const { approved, isFlow, expect, ran, error, invalidEdits, fetches } = context;
    const features = featuresOf(context);
    const edits = snapshot.matches("confirm.prompting") && features === "{}" && invalidEdits;
    const waits = [
      fetches && !context.isFetched,
      context.isOutcomePending,
      context.isCheckDue,
      context.hasAwaitedWrites,
      context.hasSent,
      context.hasSent && context.isAnswered,
      context.wasRead,
      context.expect && context.baseline === "met",
    ];
    const errors = [error?.code, context.doubt?.error.code];
    // An ended call is told apart only by its receipt.
    if (snapshot.output) return [ran, error?.code, context.isHandoff];
    return [approved, isFlow, expect, ran, errors, edits, features, waits.map(Boolean)];
  },
  memory: { verdict: null, approved: false, entries: 0, runs: 0, diffed: false },
  witness(before, { from, event, to, effects }) {
    const { expect, status, grounds } = event;
    // An action's own rule asks as a policy does, and a page that was left stands in for the check.
    const type = grounds?.rule ? "policy.confirm" : event.type.replace("page.left", "expect.met");
    const isApproval =
      type === "confirm.approved" ||
      (type === "args.valid" && from.matches("confirm.prompting.checkingEdit"));
    const entersRun =
      effects.includes("snapshotPage") ||
      (to.matches("run") &&
        !from.matches("run") &&
        !to.matches("run.fetching") &&
        !to.matches("run.awaitingWrites"));
    const runs = count(effects, "run", "runFlow", "runRows");
    // A verdict is about one look at the page and one set of arguments.
    const outdatesVerdict = isApproval || type === "lookup.found" || type === "args.valid";
    const isFailure = type === "outcome.rejected" || type === OUTCOME_DEADLINE;
    const isOutranked = type === "expect.met" && before.asksServer && !before.isStale;
    const failure = type === OUTCOME_DEADLINE || status === LOST ? "lost" : "refused";
    return {
      verdict: type.startsWith("policy.") ? type : outdatesVerdict ? null : before.verdict,
      approved: before.approved || isApproval,
      entries: add(before.entries, Number(entersRun)),
      runs: add(before.runs, runs),
      diffed:
        runs === 0 &&
        (before.diffed || (from.matches("diff") && ["diff.done", "effect.threw"].includes(type))),
      // The rows of a `many` call have each met the expectation in a call of their own.
      owed:
        Boolean(expect) || (before.owed === true && !["expect.met", "rows.done"].includes(type)),
      unanswered:
        effects.includes("askOutcome") ||
        type === "rows.pending" ||
        (before.unanswered === true &&
          !isOutranked &&
          !["outcome.confirmed", "outcome.rejected", "rows.done"].includes(type)),
      // The last failure of a request or an outcome, until a check finds the change on the server.
      failure: isFailure ? failure : isOutranked ? undefined : before.failure,
      asksServer:
        type === "expect.readServer"
          ? !before.heldBefore
          : !!before.asksServer && type !== "expect.baseline",
      heldBefore: before.heldBefore === true || type === "expect.baseline",
      isStale: isFailure
        ? !!from.context.fetches
        : before.isStale === true && type !== "fetch.done",
      isListening:
        effects.includes("watchRun") ||
        (before.isListening === true && !effects.includes("closeRequests")),
      holdsQueue:
        type === "queue.turn" || (before.holdsQueue !== false && !effects.includes("releaseQueue")),
      ranWithoutQueue: before.ranWithoutQueue === true || (runs > 0 && before.holdsQueue === false),
      cancelled: before.cancelled === true || (type === "cancel" && !from.context.error),
    };
  },
};

/** The calls that use one of the features named, or none if none is. That is far quicker to explore. */
export function callModelWith(...names) {
  const isWanted = ({ type, features = {} }) =>
    type === "lookup.found"
      ? Object.keys(features).join() === names.join()
      : names.includes("fetches") || !["expect.readServer", "expect.baseline"].includes(type);
  return { ...callModel, events: callModel.events.filter(isWanted) };
}

const started = ({ entries, runs }) => entries + runs > 0;

export const callRules = {
  "run comes only after policy allowed it": ({ memory }) =>
    !started(memory) || ["policy.allow", "policy.confirm"].includes(memory.verdict),
  "run comes only after approval, where policy asked": ({ memory }) =>
    !started(memory) || memory.verdict !== "policy.confirm" || memory.approved,
  "run is entered at most once": ({ memory }) => memory.entries <= 1 && memory.runs <= 1,
  "whatever ran passes through diff": ({ snapshot, memory }) =>
    !snapshot.output || memory.runs === 0 || memory.diffed,
  "the receipt says whether the action ran": ({ snapshot: { output, context }, memory }) =>
    !output || (output.ok ? !context.isHandoff : output.ran) === memory.runs > 0,
  "no success without the expectation met": ({ snapshot, memory }) =>
    !snapshot.output?.ok || !memory.owed,
  "no success while an outcome is unanswered": ({ snapshot, memory }) =>
    !snapshot.output?.ok || !memory.unanswered,
  "no success after a failed request, unless fresh rows from the server show the change": ({
    snapshot,
    memory,
  }) => !snapshot.output?.ok || !memory.failure,
  "a call whose request got no answer fails only as unknown": ({ snapshot: { output }, memory }) =>
    !output ||
    output.ok ||
    memory.failure !== "lost" ||
    ["OUTCOME_UNKNOWN", "CANCELLED"].includes(output.error.code),
  "no request is taken for the call's once its page is compared or its rows are read again": ({
    state,
    memory,
  }) => !/^diff|^awaitExpect.fetching/.test(state) || !memory.isListening,
  "nothing runs once the queue is given back": ({ memory }) => !memory.ranWithoutQueue,
  "a wait for an outcome or a handoff does not hold the queue": ({ state, memory }) =>
    !/awaitingOutcome|awaitingWrites|handingOff/.test(state) || !memory.holdsQueue,
  "a cancel ends in CANCELLED, unless the call had failed": ({ snapshot: { output }, memory }) =>
    !output || !memory.cancelled || output.error?.code === "CANCELLED",
  "a call that has not failed can be cancelled": ({ snapshot, moves }) =>
    snapshot.output || snapshot.context.error || moves.some(({ event }) => event.type === "cancel"),
};

const STEPS = ["first", "second", "third"];

export const flowModel = {
  input: { callId: "1", actions: STEPS },
  events: [
    ...plain("stop", "plan.ready", "plan.skip", "page.changed", "action.ready", "step.succeeded"),
    ...plain("page.loading", "page.loaded"),
    ...withDetail("plan.threw"),
    ...[false, true].map((ran) => ({ type: "step.failed", ran, detail })),
  ],
  distinguish: ({ context: { index, steps } }) => [index, steps.slice(0, STEPS.length + 1)],
  memory: { calls: STEPS.map(() => 0), open: false, halted: false, late: false },
  witness(before, { event: { type }, to, effects }) {
    const calls = count(effects, "callStep");
    const halted = before.halted || ["stop", "step.failed", "plan.threw"].includes(type);
    return {
      calls: before.calls.map((total, at) => add(total, at === to.context.index ? calls : 0)),
      open: calls > 0 || (before.open && !type.startsWith("step.")),
      halted,
      late: before.late || (halted && calls > 0),
    };
  },
};

export const flowRules = {
  "a step is called at most once": ({ memory }) => memory.calls.every((calls) => calls <= 1),
  "no step is called after a failure or a stop": ({ memory }) => !memory.late,
  "no success after a failure or a stop": ({ state, memory }) =>
    state !== "succeeded" || !memory.halted,
  "a flow outlives its step's call": ({ snapshot, memory }) => !snapshot.output || !memory.open,
  "every step that was called is reported": ({ snapshot: { output }, memory }) =>
    !output ||
    STEPS.every((id, at) => !memory.calls[at] || output.steps.some((step) => step.action === id)),
};

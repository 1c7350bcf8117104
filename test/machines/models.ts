const detail = "Because";
const action = { id: "save" };
const plain = (...types) => types.map((type) => ({ type }));
const withDetail = (...types) => types.map((type) => ({ type, detail }));
const count = (effects, ...names) => effects.filter((name) => names.includes(name)).length;

// Counts stop at two, which is already one too many, so that a chart with a loop stays finite.
const add = (total, more) => Math.min(total + more, 2);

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
    ...withDetail("warning", "effect.threw", "ui.crashed", "part.failed"),
    ...plain("stage.pending", "part.missing", "part.loaded"),
    { type: "expect.baseline", baseline: "met" },
    ...[false, true].flatMap((isFlow) => [
      { type: "lookup.found", action, isFlow },
      { type: "lookup.found", action, isFlow, expect: "Saved" },
    ]),
    { type: "args.valid", args: {} },
    { type: "run.rejected", detail, fields: { email: detail } },
    { type: "run.refused", detail },
    ...["succeeded", "failed", "stopped"].map((end) => ({ type: `flow.${end}`, steps: [] })),
    { type: "diff.done", changed: { observed: true } },
  ],
  /** What guards and receipts read. The count of edits matters only while the prompt is open. */
  distinguish: (snapshot) => {
    const { approved, isFlow, expect, ran, error, invalidEdits, isDownloading } = snapshot.context;
    const edits = snapshot.matches("confirm.prompting") && invalidEdits;
    return [
      approved,
      isFlow,
      expect,
      ran,
      error?.code,
      edits,
      snapshot.matches("validate") && !!isDownloading,
    ];
  },
  memory: { verdict: null, approved: false, entries: 0, runs: 0, diffed: false },
  witness(before, { from, event: { type, expect }, to, effects }) {
    const isApproval =
      type === "confirm.approved" ||
      (type === "args.valid" && from.matches("confirm.prompting.checkingEdit"));
    const entersRun =
      to.matches("run") && (!from.matches("run") || effects.includes("snapshotPage"));
    const runs = count(effects, "run", "runFlow");
    // A verdict is about one look at the page and one set of arguments.
    const outdatesVerdict = isApproval || type === "lookup.found" || type === "args.valid";
    return {
      verdict: type.startsWith("policy.") ? type : outdatesVerdict ? null : before.verdict,
      approved: before.approved || isApproval,
      entries: add(before.entries, Number(entersRun)),
      runs: add(before.runs, runs),
      diffed:
        runs === 0 &&
        (before.diffed || (from.matches("diff") && ["diff.done", "effect.threw"].includes(type))),
      owed: Boolean(expect) || (before.owed === true && type !== "expect.met"),
      cancelled: before.cancelled === true || (type === "cancel" && !from.context.error),
    };
  },
};

const started = ({ entries, runs }) => entries + runs > 0;

export const callRules = {
  "run comes only after policy allowed it": ({ memory }) =>
    !started(memory) || ["policy.allow", "policy.confirm"].includes(memory.verdict),
  "run comes only after approval, where policy asked": ({ memory }) =>
    !started(memory) || memory.verdict !== "policy.confirm" || memory.approved,
  "run is entered at most once": ({ memory }) => memory.entries <= 1 && memory.runs <= 1,
  "whatever ran passes through diff": ({ snapshot, memory }) =>
    !snapshot.output || memory.runs === 0 || memory.diffed,
  "the receipt says whether the action ran": ({ snapshot: { output }, memory }) =>
    !output || (output.ok || output.ran) === memory.runs > 0,
  "no success without the expectation met": ({ snapshot, memory }) =>
    !snapshot.output?.ok || !memory.owed,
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

import fc from "fast-check";

export const TIMEOUTS = { confirm: 1_000, run: 500, expect: 300, settle: 50 };

/** The policy denies this amount, and the schema refuses that one. */
export const DENIED = 13;
export const INVALID = -1;

/** What can be mounted. The two `row`s form one row action, and `outer` has `flow` as a step. */
export const SLOTS = [
  { id: "a" },
  { id: "b", kind: "read" },
  { id: "row", record: "r1" },
  { id: "row", record: "r2" },
  { id: "each", forRecords: true },
  { id: "flow", steps: ["a", "row"] },
  { id: "outer", steps: ["b", "flow", "each"] },
];

/** The `record` argument, if the action takes one. */
export const rowArgument = (action, record) =>
  SLOTS.some((it) => it.id === action && (it.record ?? it.forRecords)) && { record };

export const often = (usual, weight, ...others) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight }, ...others.map((it) => fc.constant(it)));

/** When a callback answers: at once, after some microtasks, or when a `release` lets it. */
export const pace = (weight) => often("sync", weight, 1, 2, 5, "held");
const slot = fc.nat(SLOTS.length - 1);
/** Counted from the newest call or prompt. */
export const recent = often(0, 4, 1, 1, 2, 3);
/** How a move's update reaches React. */
export const priority = often("plain", 2, "flushed", "flushed", "transition");
export const trouble = fc.constantFrom("suspended", "hidden", "crashed", "gone", "remounted");

/**
 * What a check reads: a store outside React, the state of its render, a record that should be gone,
 * or the absence of a rejection from the state of its render, which already holds before the run.
 */
const CHECKS = ["stored", "stored", "rendered", "deleted", "notRejected", "notRejected"];

export const STATES = [
  "queued",
  "lookup",
  "validate",
  "policy",
  "confirm",
  "run",
  "awaitExpect",
  "diff",
];

const setup = fc.record({
  hasReact: often(true, 7, false),
  isStrict: fc.boolean(),
  // Whether there is an error boundary above the provider. Without one, a crash unmounts the root.
  catchesAll: fc.boolean(),
  // Slow renders make React pause in the middle of a transition.
  rendersSlowly: often(false, 2, true),
  isPolicyOnProvider: fc.boolean(),
  promptsByHook: fc.boolean(),
  // The slots that are registered on the executor, and so outlive the provider.
  outside: fc.subarray([...SLOTS.keys()], { maxLength: 4 }),
  queue: often(100, 5, 1),
});

export const move = (kind, weight, rest = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...rest }),
});

export const stepOf = (anyMove, states) =>
  fc.record({
    move: anyMove,
    // With a state, the move lets `skip` calls enter it, waits for the next, and then for `lag`
    // microtasks. Skipping a flow's own call leads to its steps.
    on: fc.option(fc.constantFrom(...states, "succeeded", "failed"), { freq: 2, nil: undefined }),
    skip: often(0, 2, 1, 1, 2),
    lag: often(0, 3, 1, 2, 3),
    // What passes before the next step: some microtasks, all of them, those and one of React's
    // tasks, or all that can without time.
    gap: often("settle", 6, 0, 1, 2, 3, 4, 6, 9, "microtasks", "task"),
  });

/**
 * Few calls would reach their check if everything went wrong equally often. So a scenario weighs
 * either the obstacles before a run, or the trouble in the tree during it.
 */
function scenarioOf({ obstacles, troubles, maxSteps }) {
  const smooth = (weight) => Math.round((weight * 4) / obstacles);
  const declaration = fc.record({
    confirm: often(false, smooth(3), "always", "once"),
    expects: often(undefined, obstacles + 1, ...CHECKS),
    asyncSchema: often(false, 3, true),
  });

  const behaviour = fc.record({
    schemaPace: pace(smooth(12)),
    policyPace: pace(smooth(12)),
    policyStops: often(false, smooth(15), true),
    // The second is for the pass that follows an approval.
    verdicts: fc.tuple(
      often("allow", smooth(20), "confirm", "confirm", "confirm", "deny", "throw", "nonsense"),
      often("allow", 4, "confirm", "confirm", "deny"),
    ),
    // A person who approves without waiting for a move: how soon, and with what amount.
    approvePace: often(undefined, obstacles, "sync", 1, 3, 9, "held"),
    edit: often(undefined, 3, 2),
    runPace: pace(smooth(3)),
    run: fc.oneof(
      { arbitrary: often("work", 8, "throw", "nothing", "workLater", "stopItself"), weight: 5 },
      { arbitrary: often("reject", 1, "changeType"), weight: troubles },
    ),
    priority: often("plain", 2, "transition"),
    // What else the run's update does to the tree.
    disturbs: fc.oneof(
      { arbitrary: fc.constant(undefined), weight: obstacles * 3 },
      {
        arbitrary: fc.record({
          place: often("own", 4, "provider", "provider", "records"),
          state: trouble,
        }),
        weight: troubles,
      },
    ),
    checkPace: pace(8),
    unmet: often(false, 2, "not yet", "throw", "truthy", "never"),
    recordType: fc.constantFrom(undefined, "task"),
  });

  const call = move("call", 14 * 4, {
    slot,
    record: often("r1", 8, "r2", "r2", "gone"),
    amount: often(1, smooth(20), DENIED, INVALID),
    caller: often("assistant", 3, "webmcp"),
    // For the call, or in turn for a flow and its steps.
    behaviours: fc.array(behaviour, { minLength: 1, maxLength: 2 }),
  });

  const anyMove = fc.oneof(
    call,
    move("repeat", 2 * obstacles, { recent }),
    move("reuseId", obstacles, { recent }),
    move("approve", 10 * obstacles, {
      recent,
      edit: often(undefined, 3, 2, DENIED, INVALID),
      remember: fc.boolean(),
    }),
    move("decline", 2 * obstacles, { recent }),
    move("stop", 4 * obstacles, { recent }),
    move("release", 5 * obstacles, { recent }),
    move("wait", 5 * obstacles, { ms: fc.constantFrom(1, 50, 100, 300, 499, 500, 1_000) }),
    move("notify", obstacles),
    move("mount", 2 * obstacles, { slot, declaration, priority }),
    move("unmount", obstacles, { slot, priority }),
    move("toggleAvailable", obstacles, { slot, priority }),
    move("togglePrompt", obstacles, { priority }),
    move("changePrice", 2 * obstacles, { priority }),
    move("editRecord", obstacles, { priority }),
    move("dispose", obstacles),
    move("runTask", 4),
    move("changeType", troubles, { priority }),
    move("disturb", 5 * troubles, {
      place: fc.oneof(slot, often("provider", 3, "records")),
      state: trouble,
      priority,
    }),
    move("showAll", 5 * troubles, { priority }),
  );

  return fc.record({
    declarations: fc.tuple(...SLOTS.map(() => declaration)),
    setup,
    first: call.arbitrary,
    steps: fc.array(stepOf(anyMove, STATES), { maxLength: maxSteps, size: "max" }),
  });
}

export const scenario = fc.oneof(
  scenarioOf({ obstacles: 4, troubles: 1, maxSteps: 25 }),
  scenarioOf({ obstacles: 1, troubles: 4, maxSteps: 15 }),
);

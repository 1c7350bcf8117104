import fc from "fast-check";

export const TIMEOUTS = { confirm: 1_000, run: 500, expect: 300, settle: 50 };

/** The policy denies this amount, and the schema refuses that one. */
export const DENIED = 13;
export const INVALID = -1;

/** What can be mounted. The two `row`s form one template, and `outer` has `flow` as a step. */
export const SLOTS = [
  { id: "a" },
  { id: "b" },
  { id: "row", record: "r1" },
  { id: "row", record: "r2" },
  { id: "each", forRecords: true },
  { id: "flow", steps: ["a", "row"] },
  { id: "outer", steps: ["b", "flow", "each"] },
];

const often = (usual, weight, ...others) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight }, ...others.map((it) => fc.constant(it)));

/** When a callback answers: at once, after some microtasks, or when a `release` lets it. */
const pace = (weight) => often("sync", weight, 1, 2, 5, "held");
const slot = fc.nat(SLOTS.length - 1);
/** Counted from the newest call or prompt. */
const recent = often(0, 4, 1, 1, 2, 3);

const declaration = fc.record({
  confirm: often(false, 3, "always", "once"),
  expects: fc.boolean(),
  asyncSchema: often(false, 3, true),
});

const behaviour = fc.record({
  schemaPace: pace(12),
  policyPace: pace(12),
  policyStops: often(false, 15, true),
  // The second is for the pass that follows an approval.
  verdicts: fc.tuple(
    often("allow", 20, "confirm", "confirm", "confirm", "deny", "throw", "nonsense"),
    often("allow", 4, "confirm", "confirm", "deny"),
  ),
  // A person who approves without waiting for a move, and how soon.
  approvePace: often(undefined, 4, "sync", 1, 3, 9, "held"),
  runPace: pace(3),
  run: often("work", 8, "throw", "nothing", "workLater", "stopItself"),
  checkPace: pace(8),
  unmet: often(false, 2, "not yet", "throw", "truthy", "never"),
});

const move = (kind, weight, rest = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...rest }),
});

const callFields = {
  slot,
  record: often("r1", 8, "r2", "r2", "gone"),
  amount: often(1, 20, DENIED, INVALID),
  caller: often("assistant", 3, "webmcp"),
  // For the call, or in turn for a flow and its steps.
  behaviours: fc.array(behaviour, { minLength: 1, maxLength: 2 }),
};

const anyMove = fc.oneof(
  move("call", 14, callFields),
  move("repeat", 2, { recent }),
  move("reuseId", 1, { recent }),
  move("approve", 10, {
    recent,
    edit: often(undefined, 3, 2, DENIED, INVALID),
    remember: fc.boolean(),
  }),
  move("decline", 2, { recent }),
  move("stop", 4, { recent }),
  move("release", 5, { recent }),
  move("wait", 5, { ms: fc.constantFrom(1, 50, 100, 300, 499, 500, 1_000) }),
  move("commit", 2),
  move("mount", 2, { slot, declaration }),
  move("unmount", 2, { slot }),
  move("toggleAvailable", 1, { slot }),
  move("togglePrompt", 1),
  move("changePrice", 2),
  move("editRecord", 1),
  move("dispose", 1),
);

const STATES = ["queued", "lookup", "validate", "policy", "confirm", "run", "awaitExpect", "diff"];

const step = fc.record({
  move: anyMove,
  // With a state, the move lets `skip` calls enter it, waits for the next, and then for `lag`
  // microtasks. Skipping a flow's own call leads to its steps.
  on: fc.option(fc.constantFrom(...STATES, "succeeded", "failed"), { freq: 2, nil: undefined }),
  skip: often(0, 2, 1, 1, 2),
  lag: often(0, 3, 1, 2, 3),
  // What passes before the next step: microtasks, or all that can without time.
  gap: often("settle", 5, 0, 1, 2, 3, 4, 6, 9),
});

export const scenario = fc.record({
  declarations: fc.tuple(...SLOTS.map(() => declaration)),
  ui: often("none", 2, "prompt", "slow"),
  queue: often(100, 5, 1),
  first: move("call", 1, callFields).arbitrary,
  steps: fc.array(step, { maxLength: 25, size: "max" }),
});

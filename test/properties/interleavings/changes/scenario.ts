import fc from "fast-check";
import { move, often, pace, recent } from "../scenario.ts";

export const TIMEOUTS = { confirm: 1_000, run: 600, expect: 300, settle: 50, outcome: 700 };

export const ROWS = ["r1", "r2", "r3"];
export const EXPOSED = ["stage", "note"];
export const FIELDS = [...EXPOSED, "secret"];

export const SLOTS = [
  { id: "update", does: "update" },
  { id: "update_many", does: "update", many: true },
  { id: "create", does: "create" },
  { id: "delete", does: "delete" },
  { id: "delete_many", does: "delete", many: true },
];

const setup = fc.record({
  hasReact: often(false, 2, true),
  // Where the rows live. A page may show a copy of the server's rows, which others' edits leave stale.
  home: fc.constantFrom("page", "page", "server", "server", "server and copy"),
  // Whether a write changes the item in place. React's state is never changed like that.
  mutates: fc.boolean(),
  restoresId: often(true, 2, false),
});

const declaration = fc.record({
  // "declared" is `sets`, `creates` or `deletes`.
  check: often("declared", 3, "expect", "none"),
  confirm: often(false, 4, "always"),
  hasOutcome: fc.boolean(),
  writesBack: fc.constantFrom("fields", "fields", "revert", "item", "item"),
});

const attempt = fc.record({ pace: pace(4), does: often("work", 14, "nothing", "throw") });

/** For one row of a call, or of an undo. */
const behaviour = fc.record({
  run: attempt,
  approvePace: often("sync", 3, 3, "held", "held", undefined),
  // With an outcome: when the server decides, what it decides, and when its answer arrives.
  decidePace: fc.constantFrom("sync", 30, "held", "held"),
  accepts: often(true, 5, false),
  answerPace: pace(4),
});
const behaviours = fc.array(behaviour, { minLength: 1, maxLength: 2 });

/** "new" is the newest row that a call created or an undo restored. */
const row = often("r1", 5, "r2", "r2", "r3", "new", "new");

const call = move("call", 2, {
  slot: often(0, 4, 1, 1, 1, 2, 2, 3, 4),
  rows: fc.array(row, { minLength: 1, maxLength: 3 }),
  form: fc.constantFrom("records", "each", "each", "where"),
  fields: often(["stage"], 4, ["note"], EXPOSED),
  // Whether the arguments are named like the fields, and whether the stage is to stay as it is.
  isNamed: fc.boolean(),
  keepsStage: often(false, 6, true),
  behaviours,
});

const edit = move("someoneEdits", 8, {
  row,
  field: fc.constantFrom("stage", "note", "note", "secret"),
  isShown: fc.boolean(),
});
const remove = move("someoneRemoves", 1, { row, isShown: fc.boolean() });
const undo = move("undo", 3, { recent, behaviours });
const wait = move("wait", 5, { ms: fc.constantFrom(50, 300, 600, 700, 700, 1_001) });
const release = move("release", 5, { recent });
const nothing = move("nothing", 8);
const rare = [move("stop", 1, { recent }), move("decline", 1, { recent }), remove];

const stepOf = (...moves) =>
  fc.record({ move: fc.oneof(...moves), gap: often("settle", 10, 0, 2, 9, "microtasks") });

/** An edit that waits until a call enters a state, and then for `lag` microtasks. */
const aimedEdit = fc.record({
  move: edit.arbitrary,
  on: fc.constantFrom(
    "confirm",
    "confirm.closing",
    "run",
    "run.fetching",
    "run.eachRow",
    "awaitExpect",
    "diff",
    "diff.fetching",
    "diff.awaitingOutcome",
  ),
  skip: fc.constant(0),
  lag: often(0, 2, 2, 5, 12, 30),
});

const before = fc.oneof(stepOf(nothing, edit, call), aimedEdit);
const some = (step, maxLength) => fc.array(step, { maxLength, size: "max" });
const calmDown = fc.constant(Array(3).fill({ move: { kind: "releaseAll" }, gap: "settle" }));

/** Chance alone seldom gets as far as an undo, so each scenario has a call, a pause and an undo. */
const steps = fc.tuple(
  fc.tuple(before, before),
  // The first call comes here.
  fc.constant([{ move: { kind: "nothing" }, gap: "settle" }]),
  some(stepOf(edit, wait, release, call, ...rare), 4),
  calmDown,
  some(fc.oneof(stepOf(edit, call, remove), stepOf(edit), aimedEdit), 2),
  fc.tuple(stepOf(undo)),
  some(stepOf(edit, wait, release, undo, ...rare), 4),
  calmDown,
);

export const scenario = fc.record({
  declarations: fc.tuple(...SLOTS.map(() => declaration)),
  setup,
  // Taken in turn. A `get` reads the rows at one moment and answers at a later one.
  gets: fc.array(fc.record({ readPace: pace(20), answerPace: pace(12) }), {
    minLength: 1,
    maxLength: 5,
    size: "max",
  }),
  first: call.arbitrary,
  steps: steps.map((parts) => parts.flat()),
});

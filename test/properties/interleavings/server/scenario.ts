import fc from "fast-check";
import { move, often, pace, priority, recent, STATES, stepOf, trouble } from "../scenario.ts";
import * as page from "../scenario.ts";

// A third of `run` is a delay too, and the simulated clock needs whole numbers.
export const TIMEOUTS = { ...page.TIMEOUTS, run: 600, outcome: 700 };

/** The page shows the first two. Only the server has "r3", and nobody has "gone". */
export const ROWS = ["r1", "r2", "r3"];

export const SLOTS = [
  { id: "save" },
  { id: "remove", removes: true },
  { id: "save_many", many: true },
  { id: "save_both", steps: ["r1", "r2"] },
];

const WAITS = [
  "confirm.closing",
  "confirm.fetching",
  "run.fetching",
  "run.fetching",
  "run.eachRow",
  "awaitExpect.fetching",
  "diff.fetching",
  "diff.awaitingOutcome",
];

const row = often("r1", 6, "r2", "r2", "r3", "r3", "gone");

const setup = fc.record({
  hasReact: often(true, 3, false),
  isStrict: fc.boolean(),
  catchesAll: fc.constant(true),
  // With a resource the server's rows are the truth, and the page has a copy that may be stale.
  hasResource: fc.boolean(),
  isPolicyOnProvider: fc.boolean(),
  // What is declared on the executor, and so outlives the provider.
  outside: fc.subarray([...SLOTS.keys(), "resource"]),
});

const declaration = fc.record({
  confirm: often(false, 3, "always"),
  expects: often(true, 2, false),
  hasOutcome: fc.boolean(),
  undo: often("compared", 3, "checked", undefined),
});

/** How a run, or the run of an undo, behaves. */
const attempt = fc.record({
  pace: pace(5),
  // To "pretend" is to change the page and not the server.
  does: often("work", 12, "nothing", "pretend", "throw"),
  priority: often("plain", 2, "transition"),
});

/** For one row of a call. */
const behaviour = fc.record({
  policyPace: pace(25),
  verdict: often("allow", 20, "confirm", "confirm", "deny"),
  approvePace: fc.constantFrom("sync", "sync", 1, 3, 9, "held", undefined),
  run: attempt,
  undo: attempt,
  // With an outcome: when the server decides, what it decides, and when its answer arrives.
  decidePace: fc.constantFrom("sync", 2, 30, "held", "held"),
  accepts: often(true, 2, false),
  answerPace: pace(4),
  rollsBack: often(true, 4, false),
});

/** A `get` reads the rows at one moment and answers at a later one, so answers overtake each other. */
const get = fc.record({
  readPace: pace(20),
  answerPace: pace(10),
  answer: often("rows", 14, "reversed", "withOthers", "withNulls", "rejects", "nonsense"),
});

const behaviours = fc.array(behaviour, { minLength: 1, maxLength: 2 });

const call = move("call", 12, {
  slot: often(0, 3, 1, 2, 2, 3),
  // An action on one row takes the first.
  rows: fc.array(row, { minLength: 1, maxLength: 3 }),
  behaviours,
});

const undo = move("undo", 8, { recent, behaviours });
const someoneEdits = move("someoneEdits", 4, { row, isShown: fc.boolean(), priority });
const disturb = move("disturb", 2, {
  place: often(0, 2, 2, "records", "provider", "provider"),
  state: trouble,
  priority,
});

const anyMove = fc.oneof(
  call,
  undo,
  move("twin", 2, { recent, behaviours }),
  move("repeat", 1, { recent }),
  move("approve", 3, { recent }),
  move("decline", 1, { recent }),
  move("stop", 4, { recent }),
  move("release", 12, { recent }),
  move("wait", 5, { ms: fc.constantFrom(1, 50, 100, 300, 600, 699, 700, 1_000) }),
  someoneEdits,
  move("someoneRemoves", 1, { row, isShown: fc.boolean(), priority }),
  disturb,
  move("showAll", 2, { priority }),
  move("runTask", 1),
  move("dispose", 1),
);

const step = stepOf(anyMove, [...STATES, ...WAITS]);

const aimed = (on, given) =>
  fc.record({ move: given, on: fc.constant(on), skip: often(0, 3, 1), lag: often(0, 2, 1, 30) });

/** Moves at moments that chance seldom hits. */
const aimedStep = fc.oneof(
  { weight: 3, arbitrary: aimed("succeeded", undo.arbitrary) },
  aimed("succeeded", someoneEdits.arbitrary),
  aimed("confirm.closing", someoneEdits.arbitrary),
  aimed("run.fetching", disturb.arbitrary),
);

const scenarioOf = (anyStep) =>
  fc.record({
    declarations: fc.tuple(...SLOTS.map(() => declaration)),
    setup,
    // Taken in turn.
    gets: fc.array(get, { minLength: 1, maxLength: 7, size: "max" }),
    first: call.arbitrary,
    steps: fc.array(anyStep, { maxLength: 14, size: "max" }),
  });

export const scenario = fc.oneof(scenarioOf(step), scenarioOf(fc.oneof(step, aimedStep)));

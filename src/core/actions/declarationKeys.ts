import { unknownKeyProblem } from "../spelling.js";
import type { Owner } from "./owner.js";

// `kind` is before `id`, so that `ind` and `kid` are taken for it.
const COMMON = [
  "kind",
  "id",
  "desc",
  "available",
  "confirm",
  "summary",
  "expect",
  "record",
  "many",
  "outcome",
  "undo",
  "ask",
  "handoff",
  "sensitive",
  "timeout",
  "dataLimit",
];

// They come last, so that `seps` is taken for `steps`.
const CHANGES = ["sets", "creates", "deletes"];

const KEYS = {
  "an action without an element": [
    ...COMMON,
    "params",
    "run",
    "forRecords",
    "steps",
    "result",
    ...CHANGES,
  ],
  "an element tool": [...COMMON, "params", "run", "action", "target", "fidelity", ...CHANGES],
  "a form tool": [...COMMON, "omit", "names", "submit", ...CHANGES],
};
const ALL_KEYS = [...new Set(Object.values(KEYS).flat())];

const IN_EXPECT = ["desc", "check", "timeout"];
const IN_UNDO = ["run", "check", "outcome"];
const IN_RECORD = ["type", "id"];
const IN_STEP = ["action", "args", "when", "timeout"];

/** Names a key that nothing would read. It may be a safeguard that its author believes is on. */
export function keyProblem({ declared, element }: Owner): string | undefined {
  const { expect, undo, record, steps } = declared;
  const kind = !element
    ? "an action without an element"
    : element.isForm
      ? "a form tool"
      : "an element tool";
  // Another kind's key may be `undefined`, as in `{ ...shared, run: undefined }`.
  const foreign = ALL_KEYS.find(
    (key) => Reflect.get(declared, key) !== undefined && !KEYS[kind].includes(key),
  );
  if (foreign) return `${kind} takes no \`${foreign}\`. Remove it, or use another hook`;
  return (
    unknownKeyProblem(declared, ALL_KEYS, "", KEYS[kind]) ??
    unknownKeyProblem(expect, IN_EXPECT, " in `expect`") ??
    unknownKeyProblem(undo, IN_UNDO, " in `undo`") ??
    unknownKeyProblem(record, IN_RECORD, " in `record`") ??
    (Array.isArray(steps) ? steps : [])
      .map((step) => unknownKeyProblem(step, IN_STEP, " in a step"))
      .find(Boolean)
  );
}

// What a caller may read. The policies are asked as if it had called `read_page`, once for the page
// and once for each type of record. All that goes to a model is filtered by their answers.
import { accessMachine } from "../../../machines/access.js";
import { READ_PAGE } from "../../../machines/receipt.js";
import { stricter } from "../../../machines/verdict.js";
import type { Directory } from "../actions/availability.js";
import { type AnyAction, isRowAction, recordTypeOf, typeNameOf } from "../actions/declaration.js";
import { askOne } from "../approval/policies.js";
import { createChart } from "../chart.js";
import type { Caller, Policy, PolicyDecision } from "../executor.types.js";
import type { Query } from "../query/query.js";
import { listRecords, typesOf } from "../records/list.js";
import { captureSlices } from "../records/slice.js";
import type { Runtime } from "../runtime.js";
import { type Named, type Names, namesOf } from "./names.js";

/** A type of record, or `undefined` for the rest of the page: state, forms and untyped records. */
export type Subject = string | undefined;

/** It exists only if something is withheld. Its names are those of the withheld rows that are loaded. */
export interface Access extends Names {
  hides: (subject: Subject) => boolean;
  /** Tells the model what is withheld. */
  note: string;
}

export interface Inquiry {
  /** The answers so far. A subject that has none is withheld. */
  verdicts: ReadonlyMap<Subject, PolicyDecision>;
  /** By those answers, and for the page as it is now. */
  access: (isApproved?: boolean) => Access | undefined;
  /** Present if a policy is async. It resolves when all have answered, or have had their time. */
  answered?: Promise<void>;
}

interface Question {
  /** What is read of each subject. The default is all of it. */
  query?: Query;
  /** The answer about the page itself, if it is known. */
  page?: PolicyDecision;
  /** Types that the page may no longer have. */
  subjects?: readonly Subject[] | undefined;
  /** Rows that it no longer has, but that a text may still name. */
  removed?: readonly Named[] | undefined;
  signal?: AbortSignal | undefined;
}

/** There is nothing to ask if no policy applies. */
export function askAccess(
  runtime: Runtime,
  caller: Caller,
  { query, page, subjects = [], removed, signal }: Question = {},
): Inquiry | undefined {
  if (runtime.policies.list().length === 0) return undefined;
  const verdicts = new Map<Subject, PolicyDecision>();
  const wanted = (): Set<Subject> => new Set([undefined, ...typesOf(runtime), ...subjects]);
  const open = wanted();
  if (page && open.delete(undefined)) verdicts.set(undefined, page);
  let onAnswered: (() => void) | undefined;

  function ask(type: Subject, asked: Policy[], verdict: PolicyDecision): void {
    // Listed afresh, since a provider may come while an async policy makes up its mind.
    const policy = runtime.policies.list().find((it) => !asked.includes(it));
    if (policy && typeof verdict !== "object") {
      const args = { ...query, ...(type !== undefined && { type }) };
      const action = { id: READ_PAGE, kind: "read" } as const;
      askOne(policy, { action, args, caller, implicit: true }, runtime, (given) =>
        ask(type, [...asked, policy], stricter(verdict, given)),
      );
      return;
    }
    verdicts.set(type, verdict);
    open.delete(type);
    if (open.size === 0) onAnswered?.();
  }
  for (const type of open) ask(type, [], "allow");

  const access: Inquiry["access"] = (isApproved) =>
    accessBy(runtime, verdicts, wanted(), isApproved, removed);
  if (open.size === 0 || signal?.aborted) return { verdicts, access };
  const chart = createChart(accessMachine, {}, runtime, {
    name: `access (${caller})`,
    input: runtime.timeouts,
  });
  const cancel = (): void => chart.send({ type: "cancel" });
  onAnswered = () => chart.send({ type: "policies.answered" });
  signal?.addEventListener?.("abort", cancel);
  const answered = new Promise<void>((resolve) =>
    chart.start([], {
      onEnd() {
        signal?.removeEventListener?.("abort", cancel);
        resolve();
      },
    }),
  );
  return { verdicts, access, answered };
}

/** The access of a caller who may read nothing. What that leaves whole needs no answer from a policy. */
export function noAccess(page: Directory): Access {
  return accessBy(page, new Map(), new Set([undefined])) as Access;
}

function accessBy(
  page: Directory,
  verdicts: ReadonlyMap<Subject, PolicyDecision>,
  subjects: Set<Subject>,
  isApproved = false,
  removed: readonly Named[] = [],
): Access | undefined {
  const allowed: unknown[] = isApproved ? ["allow", "confirm"] : ["allow"];
  const readable = new Set([...verdicts.keys()].filter((it) => allowed.includes(verdicts.get(it))));
  const hides = (subject: Subject): boolean => !readable.has(subject);
  const hidden = [...subjects].filter(hides);
  if (hidden.length === 0) return undefined;

  const names = namesOf(() => [
    ...listRecords([...captureSlices(page).values()].filter(({ type }) => hides(type))),
    ...removed.filter(({ type }) => hides(type)),
  ]);
  return { hides, ...names, note: noteOn(hidden, verdicts) };
}

function noteOn(hidden: Subject[], verdicts: ReadonlyMap<Subject, PolicyDecision>): string {
  const parts = hidden.map((type) => {
    const name = type === undefined ? "the page's state and untyped records" : `the type "${type}"`;
    return verdicts.get(type) === "confirm" ? `${name} (read_page asks the person)` : name;
  });
  return `The app's policy withholds ${parts.join(", ")}. What is left out may exist, and may have changed.`;
}

/** What an action's errors, results and reasons may tell of. */
export function subjectsOf(page: Directory, action: AnyAction): Subject[] {
  const type = typeNameOf(action.creates) ?? recordTypeOf(action);
  if (type !== undefined) return [type, recordTypeOf(action) ?? type];
  // A row with no type may be one of any type.
  return isRowAction(action) ? [undefined, ...typesOf(page)] : [undefined];
}

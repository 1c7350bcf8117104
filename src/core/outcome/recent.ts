// The calls that have run lately, and how their changes to one record lie on top of each other.
import { hasReacted } from "../../../machines/requests.js";
import type { Call, ValidCall } from "../call/call.js";
import { sameJson } from "../json/compare.js";
import type { PageDiff } from "../records/changes.js";
import type { FieldChange } from "../records/fieldChanges.js";
import { fieldsIn } from "../records/narrow.js";
import type { Runtime } from "../runtime.js";

/** A call that has run. One that failed is kept too, since it may be what reverses an earlier one. */
export interface Recent {
  readonly call: ValidCall;
  /** How many calls had run once it ran, and once its change to records was first seen. */
  readonly order: number;
  seenAt?: number;
  diff?: PageDiff | undefined;
  /** What it changed in records when it first changed any, by name. Adding and removing are moves too. */
  readonly moves: Map<string, FieldChange>;
  /** A later call that changed the same thing, and no longer found this call's change there. */
  coveredBy?: Recent | undefined;
  /** The poll at which it was first seen to have ended. */
  endedAt?: number;
  /** When the server accepted it, if that was after its end. */
  answeredAt?: number;
  /** Whether it has been called a success, in its receipt or later. */
  hasSucceeded?: boolean | undefined;
  /** Whether the person has done anything since it ran. */
  isTouched?: boolean;
  /** A stale read may show the old state for a moment, so a turn counts at the second look. */
  hasTurned?: boolean;
  needsLook?: boolean;
  /** Whether someone has changed the same thing since, so that the page says no more about this call. */
  isSuperseded?: boolean;
  /** Whether a request that went around the wrappers was refused, which counts for more than the page. */
  isRefused?: boolean;
}

interface Recents {
  runs: number;
  /** In the order in which they ran. */
  readonly calls: Map<Call, Recent>;
  /** By name, the calls that have moved it, in that order. */
  readonly stacks: Map<string, Recent[]>;
}

/** What the other recent calls have done to a record. */
export interface Others {
  /** Whether a later one has added it, or changed this field of it. */
  haveChanged: (type: string | undefined, key: string, field?: string) => boolean;
  /** Whether an earlier one has replaced this value. Saves that fail together go back to before the first. */
  haveReplaced: (
    type: string | undefined,
    key: string,
    own: FieldChange,
    value: unknown,
  ) => boolean;
}

const byExecutor = new WeakMap<Runtime, Recents>();

export function recentsOf(runtime: Runtime): Recents {
  if (!byExecutor.has(runtime))
    byExecutor.set(runtime, { runs: 0, calls: new Map(), stacks: new Map() });
  return byExecutor.get(runtime) as Recents;
}

export function noteMoves(recent: Recent, { records }: PageDiff, { stacks, runs }: Recents): void {
  if (recent.moves.size > 0) return;
  recent.seenAt = runs;
  for (const { type, added, removed, updated } of records) {
    const note = (key: string, move: FieldChange): unknown =>
      recent.moves.set(nameOf(type, key, move.field), move);
    for (const key of added.keys()) note(key, { field: "", from: false, to: true });
    for (const key of removed.keys()) note(key, { field: "", from: true, to: false });
    for (const [key, moves] of updated) for (const move of moves) note(key, move);
  }
  for (const [name, { from }] of recent.moves) {
    const stack = stacks.get(name) ?? [];
    const last = stack.at(-1);
    if (
      last &&
      ranAfter(recent, last) &&
      !last.isTouched &&
      !sameJson(last.moves.get(name)?.to, from)
    )
      last.coveredBy ??= recent;
    stack.push(recent);
    stacks.set(name, stack);
  }
}

/** Whether a call ran only once the page had shown the other's change, which may come with an answer. */
export function ranAfter({ order }: Recent, { seenAt = Infinity }: Recent): boolean {
  return order > seenAt;
}

export function forgetMoves(recent: Recent, { stacks }: Recents): void {
  for (const name of recent.moves.keys()) {
    const stack = stacks.get(name) as Recent[];
    stack.splice(stack.indexOf(recent), 1);
    if (stack.length === 0) stacks.delete(name);
  }
}

/** An earlier call that had an answer of its own may have rolled back over this one, which was saved. */
export function replacedUnder(call: ValidCall, runtime: Runtime): Others["haveReplaced"] {
  const { answer, reload } = call.held.requests ?? {};
  return (type, key, { field, to }, value) => {
    const name = nameOf(type, key, field);
    const stack = recentsOf(runtime).stacks.get(name) ?? [];
    const index = stack.findIndex((it) => it.call === call);
    const below = stack.slice(0, Math.max(index, 0));
    const first = below.findLastIndex(({ moves }) => sameJson(moves.get(name)?.from, value));
    if (first < 0) return false;
    const earlier = (below[first] as Recent).call;
    // What the app has read since the answer to its newest save is the server's value.
    const isReloaded = reload?.status !== undefined && index === stack.length - 1;
    if (!earlier.facts().hasOutcome || isReloaded) return true;
    // Otherwise the old value has to have come with this call's answer, and not with the other's.
    const other = earlier.held.requests;
    if (!other || !answer || !sameJson(fieldsIn(answer.page.records, type, key)?.[field], to))
      return false;
    return !other.answer || hasReacted(answer.at - other.answer.at, other.answer.isRefusal);
  };
}

function nameOf(type: string | undefined, key: string, field: string): string {
  return JSON.stringify([type, key, field]);
}

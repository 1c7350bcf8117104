// Whether the app itself has taken back the change of one recent call.
import { isOffScreen } from "../actions/owner.js";
import type { ValidCall } from "../call/call.js";
import { askCurrent } from "../call/check.js";
import { promiseOf } from "../changes/declared.js";
import type { capturePage } from "../changes/snapshot.js";
import { sameJson } from "../json/compare.js";
import { listSome } from "../json/text.js";
import type { PageDiff } from "../records/changes.js";
import type { FieldChange } from "../records/fieldChanges.js";
import { idOfKey } from "../records/keys.js";
import type { Runtime } from "../runtime.js";
import { reportLate } from "./late.js";
import { type Fate, fatesOf, isWhollyBack } from "./reverted.js";

/** A call that has run. One that failed is kept too, since it may be what reverses an earlier one. */
export interface Recent {
  readonly call: ValidCall;
  diff?: PageDiff | undefined;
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
}

/** What one look has seen. */
export interface Sight {
  page: ReturnType<typeof capturePage>;
  /** The calls that ran before the one that is judged, and those that ran after it. */
  earlier: () => Recent[];
  later: () => Recent[];
  isPersonActive: boolean;
  /** While the person is active, the ids of the records that have changed since the last look. */
  moved: string[];
}

type Subject = Pick<Fate, "record" | "fields">;

const MAX_NAMED = 3;

/** What was read from the server counts for more than the page, which may never have shown it. */
export function isWatched(recent: Recent): boolean {
  const { call, diff, isSuperseded } = recent;
  const { receipt, late } = call.entry.info;
  recent.hasSucceeded ||= receipt?.ok || (recent.answeredAt !== undefined && late?.ok);
  const { isWrite, wasRead, fetches } = call.facts();
  return Boolean(
    diff &&
    recent.hasSucceeded &&
    receipt?.changed?.observed &&
    isWrite &&
    !wasRead &&
    !fetches &&
    !isSuperseded,
  );
}

export function judge(
  recent: Recent,
  { page, earlier, later, isPersonActive, moved }: Sight,
  runtime: Runtime,
): void {
  const { call, diff, hasTurned: isSecondLook } = recent;
  const fates = fatesOf(diff as PageDiff, page, {
    haveChanged: (type, key, field) =>
      later().some((it) => hasChanged(it, { record: { type, key }, fields: field ? [field] : [] })),
    // An earlier call that had an answer of its own may have rolled back over this one, which was saved.
    haveReplaced: (type, key, field, value) =>
      earlier().some(
        (it) =>
          !it.call.facts().hasOutcome &&
          movesOf(it, { type, key }).some(
            (move) => move.field === field && sameJson(move.from, value),
          ),
      ),
  });
  const wasTakenBack = call.entry.info.late?.ok === false;
  const isWhole = fates.every(({ isKept, isBack }) => isKept && !isBack);
  const turned = fates.filter(({ isBack }) => (wasTakenBack ? isWhole : isBack));
  recent.hasTurned = turned.length > 0;
  recent.needsLook = false;
  if (!recent.hasTurned) {
    // What the person did has had its effect, on other records.
    const own = new Set(fates.map(({ record }) => record?.key));
    if (moved.length > 0 && !moved.some((key) => own.has(key))) recent.isTouched = false;
    return;
  }

  const others = later();
  recent.isSuperseded =
    (isPersonActive && recent.isTouched && !isSecondLook) ||
    turned.some((fate) => others.some((it) => mayHaveTurned(it, fate)));
  if (recent.isSuperseded) return;
  // Whose change it is shows only once a call that is running has been compared.
  recent.needsLook = !isSecondLook || others.some((it) => !it.diff && !it.call.entry.info.receipt);
  if (recent.needsLook) return;
  if (wasTakenBack) correct(call, runtime, "late.accepted", "The page shows the change again");
  else
    ifBroken(call, runtime, turned, () =>
      correct(call, runtime, "late.refused", newsOf(turned, call, page)),
    );
}

function mayHaveTurned(other: Recent, fate: Fate): boolean {
  // State often follows a later call by itself, as a dialog closes after its save.
  if (!fate.record) return true;
  const moves = movesOf(other, fate.record).filter(({ field }) => fate.fields?.includes(field));
  if (moves.length > 0 && !moves.some(({ field, to }) => sameJson(to, fate.row?.[field])))
    return false;
  const { found, target } = other.call.held;
  if (found.row === idOfKey(fate.record.key))
    return !target?.values || overlaps(fate, Object.keys(target.values));
  return promiseOf(found.owner.declared) === undefined && hasChanged(other, fate);
}

function movesOf({ diff }: Recent, { type, key }: NonNullable<Fate["record"]>): FieldChange[] {
  return diff?.records.find((it) => it.type === type)?.updated.get(key) ?? [];
}

function hasChanged({ diff }: Recent, subject: Subject): boolean {
  const { type, key } = subject.record as NonNullable<Fate["record"]>;
  const own = diff?.records.find((it) => it.type === type);
  const fields = own?.updated.get(key)?.map(({ field }) => field);
  return Boolean(
    own?.added.has(key) || own?.removed.has(key) || (fields && overlaps(subject, fields)),
  );
}

function overlaps({ fields }: Subject, names: string[]): boolean {
  return !fields?.length || names.some((name) => fields.includes(name));
}

/** The call's own check has the last word, if it can still be asked. */
function ifBroken(call: ValidCall, runtime: Runtime, turned: Fate[], report: () => void): void {
  const { owner } = call.held.found;
  const canAsk = call.held.promised ? !isOffScreen(owner) : promiseOf(owner.declared) !== undefined;
  if (canAsk) askCurrent(call, runtime, ({ event }) => event.type === "expect.met" || report());
  else if (turned.some(isWhollyBack)) report();
}

function newsOf(turned: Fate[], { held }: ValidCall, page: Sight["page"]): string {
  if (held.before?.intent.onlyNavigates)
    return `The app has left that page again, for "${page.state.visit?.path}"`;
  const ids = turned.flatMap(({ record }) => (record ? `"${idOfKey(record.key)}"` : []));
  const subject = ids.length > 0 ? ` to ${listSome(ids, MAX_NAMED)}` : "";
  return `The page has taken back the change${subject}, so it was probably not saved`;
}

function correct(
  call: ValidCall,
  runtime: Runtime,
  type: "late.accepted" | "late.refused",
  detail: string,
): void {
  // An async check may answer after the next look.
  if ((call.entry.info.late?.ok ?? true) !== (type === "late.accepted"))
    reportLate(call, runtime, { type, detail });
}

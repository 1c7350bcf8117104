// Whether the app itself has taken back the change of one recent call.
import { isRefusalFinal } from "../../../machines/requests.js";
import { isOffScreen } from "../actions/owner.js";
import type { ValidCall } from "../call/call.js";
import { askCurrent } from "../call/check.js";
import { promiseOf } from "../changes/declared.js";
import type { capturePage } from "../changes/snapshot.js";
import { sameJson } from "../json/compare.js";
import { listSome } from "../json/text.js";
import { comparePages, type PageDiff, type PageSnapshot } from "../records/changes.js";
import type { FieldChange } from "../records/fieldChanges.js";
import { idOfKey } from "../records/keys.js";
import { fieldsIn } from "../records/narrow.js";
import type { Runtime } from "../runtime.js";
import { reportLate } from "./late.js";
import { type Others, ranAfter, type Recent, replacedUnder } from "./recent.js";
import { answersSoFar } from "./requests.js";
import { type Fate, fatesOf, isWhollyBack } from "./reverted.js";
import { unseenRefusals } from "./unseen.js";

/** What one look has seen. */
export interface Sight {
  page: ReturnType<typeof capturePage>;
  /** The calls that ran after the one that is judged. */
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
    !isSuperseded &&
    !recent.isRefused,
  );
}

export function judge(
  recent: Recent,
  { page, later, isPersonActive, moved }: Sight,
  runtime: Runtime,
): void {
  const { call, diff, hasTurned: isSecondLook } = recent;
  const others: Others = {
    haveChanged: (type, key, field) =>
      later().some((it) => hasChanged(it, { record: { type, key }, fields: field ? [field] : [] })),
    haveReplaced: replacedUnder(call, runtime),
  };
  const covered = coveredFates(recent, others);
  if (covered.length > 0) reportTurn(call, runtime, covered, page);
  const fates = fatesOf(diff as PageDiff, page, others);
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

  const calls = later();
  recent.isSuperseded =
    (isPersonActive && recent.isTouched && !isSecondLook) ||
    turned.some((fate) => calls.some((it) => mayHaveTurned(it, fate, ranAfter(it, recent))));
  if (recent.isSuperseded) return;
  // Whose change it is shows only once a call that is running has been compared.
  recent.needsLook = !isSecondLook || calls.some((it) => !it.diff && !it.call.entry.info.receipt);
  if (recent.needsLook) return;
  if (wasTakenBack) correct(call, runtime, "late.accepted", "The page shows the change again");
  else reportTurn(call, runtime, turned, page);
}

/** A later call may cover a rollback between two looks. The page as that call found it still shows it. */
function coveredFates(recent: Recent, others: Others): Fate[] {
  const { coveredBy, diff, call } = recent;
  recent.coveredBy = undefined;
  if (!coveredBy) return [];
  const promised = Object.keys(call.held.target?.values ?? {});
  return fatesOf(diff as PageDiff, coveredBy.call.held.before as PageSnapshot, others).filter(
    (fate) =>
      fate.record &&
      hasChanged(coveredBy, { record: fate.record }) &&
      (isWhollyBack(fate) || fate.fields?.some((field) => promised.includes(field))),
  );
}

/** A refusal that only Resource Timing reports may come after the call's end, and so may a second try. */
export function judgeUnseen(recent: Recent, runtime: Runtime): void {
  const { call } = recent;
  const { receipt, late } = call.entry.info;
  if (!receipt?.ok || call.facts().wasRead) return;
  if (!recent.isRefused && unseenRefusals(call).length === 0) return;
  const { refused, refusal } = answersSoFar(call);
  if (!refused?.isUnseen || !refusal) {
    // Whether the change stands is for the page to say again.
    recent.isRefused = false;
    return;
  }
  if (recent.isRefused || late?.ok === false) return;
  const age = performance.now() - (refused.end as number);
  recent.isRefused = isRefusalFinal(refusal, age, call.facts().timeouts);
  const detail = `The change was probably not saved: ${refusal.detail}`;
  if (recent.isRefused) correct(call, runtime, "late.refused", detail);
}

function mayHaveTurned(other: Recent, fate: Fate, isAfter: boolean): boolean {
  // State often follows a later call by itself, as a dialog closes after its save.
  if (!fate.record) return true;
  const moves = movesOf(other, fate.record).filter(({ field }) => fate.fields?.includes(field));
  if (moves.length > 0 && !moves.some(({ field, to }) => sameJson(to, fate.row?.[field])))
    return false;
  const { found, target, before } = other.call.held;
  // It has not brought back a value that it found there already.
  const start = before && fieldsIn(before.records, fate.record.type, fate.record.key);
  if (
    isAfter &&
    start &&
    fate.isBack &&
    fate.fields?.every((it) => sameJson(start[it], fate.row?.[it]))
  )
    return false;
  if (found.row === idOfKey(fate.record.key))
    return !target?.values || overlaps(fate, Object.keys(target.values));
  return promiseOf(found.owner.declared) === undefined && hasChanged(other, fate);
}

/** The last comparison of a call that has failed shows its rollback, and not what it had set. */
function movesOf(other: Recent, { type, key }: NonNullable<Fate["record"]>): FieldChange[] {
  const { before, after } = other.call.held;
  const hasFailed = other.call.facts().error && before && after;
  const diff = hasFailed ? comparePages(before, after) : other.diff;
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
function reportTurn(call: ValidCall, runtime: Runtime, turned: Fate[], page: Sight["page"]): void {
  const report = (): void => correct(call, runtime, "late.refused", newsOf(turned, call, page));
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

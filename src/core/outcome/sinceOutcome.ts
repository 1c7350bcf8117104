// What has become of a call's records while it waited for its outcome, and other calls ran.
import { READ_PAGE } from "../actions/checkDeclaration.js";
import { recordTypeOf } from "../actions/declaration.js";
import { isOffScreen } from "../actions/owner.js";
import type { ValidCall } from "../call/call.js";
import { captureFor } from "../changes/snapshot.js";
import { sameJson } from "../json/compare.js";
import { comparePages, type PageDiff } from "../records/changes.js";
import type { TypeDiff } from "../records/diff.js";
import { hasChanged } from "../records/fieldChanges.js";
import { fieldsIn, keysOf, onlyKeys, replace } from "../records/narrow.js";
import type { Runtime } from "../runtime.js";
import { announce, claim, isOvertaken } from "./laterCalls.js";
import { replacedUnder } from "./recent.js";

/** Notes what a call has changed, so that no other call takes it for its own. */
export function noteTouched(
  call: ValidCall,
  diff: PageDiff,
  { registry }: Runtime,
  isFirst: boolean,
): void {
  if (call.actionId === READ_PAGE) return;
  if (isFirst) {
    // The rows of a `many` call have noted their own.
    const records = call.held.rows ? [] : diff.records;
    const names = records.flatMap((it) => ownKeys(call, it).map((key) => nameOf(it, key)));
    claim(call, names, registry);
  }
  const moved = (diff.latestState ?? diff.state).filter(
    ({ key, to }) => isFirst || hasChanged(call.held.after?.state.values.get(key) ?? null, to),
  );
  const names = [
    ...moved.map(({ key }) => `state ${key}`),
    ...[...diff.added, ...diff.removed].map((id) => `action ${id}`),
    ...diff.records.flatMap((it) => Array.from(it.added.keys(), (key) => nameOf(it, key))),
    ...diff.records.flatMap((it) => keysOf(it).map((key) => `change ${nameOf(it, key)}`)),
  ];
  announce(call, names, registry, !isFirst);
}

/**
 * The state and the actions as they are now. What changed only after the first comparison is taken
 * to have come with the outcome, unless another call changed it.
 */
export function latestBesideRecords(
  call: ValidCall,
  first: PageDiff,
  now: PageDiff,
): Pick<PageDiff, "latestState" | "added" | "removed"> {
  const ownOf = (name: "added" | "removed"): string[] =>
    now[name].filter((id) => first[name].includes(id) || !isOvertaken(call, `action ${id}`));
  return {
    latestState: now.state.filter(
      ({ key }) => first.state.some((it) => it.key === key) || !isOvertaken(call, `state ${key}`),
    ),
    added: ownOf("added"),
    removed: ownOf("removed"),
  };
}

/**
 * The call's first comparison, with its own records as they stand now. One that a later call has
 * changed, or that is out of view, stays as the first comparison found it.
 */
export function updated(call: ValidCall, runtime: Runtime): PageDiff & { isTakenBack: boolean } {
  const { before, after, rows, found } = call.held as Required<ValidCall["held"]>;
  const first = comparePages(before, after);
  const now = comparePages(before, captureFor(call, runtime));
  const { hasSent, isReloaded } = call.facts();
  if (hasSent && !call.row && first.records.every((it) => keysOf(it).length === 0))
    return {
      ...cameWithAnswer(call, now),
      ...latestBesideRecords(call, first, now),
      isTakenBack: false,
    };
  // Not `undo` itself, which `latest` would keep alive, and with it the render that declared it.
  const [deletes, hasUndo] = [found.owner.declared.deletes, Boolean(found.owner.declared.undo)];
  const live = new Set<string>();
  const latest: PageDiff["latest"] = (type, key) =>
    live.has(nameOf({ type }, key)) ? fieldsIn(now.after.records, type, key) : undefined;
  const wasReplaced = replacedUnder(call, runtime);
  let isTakenBack = false;

  const records = first.records.map((diff) => {
    const current = now.records.find(({ type }) => type === diff.type) ?? diff;
    const isOwn = (key: string): boolean => !isOvertaken(call, nameOf(diff, key));
    const own = ownKeys(call, diff).filter(isOwn);
    for (const key of own) {
      const fields = fieldsIn(now.after.records, diff.type, key);
      if (!fields) continue;
      live.add(nameOf(diff, key));
      isTakenBack ||= diff.removed.has(key);
      isTakenBack ||= !!diff.updated.get(key)?.some((move) => {
        const value = fields[move.field];
        const isBack = !hasChanged(move.from, value) || wasReplaced(diff.type, key, move, value);
        return hasChanged(move.to, value) && (isReloaded || isBack);
      });
    }

    // A row may go only with the outcome, and a new row may get the server's id in place of its own.
    const isInView = sameJson(current.viewChanged, diff.viewChanged);
    function isGone(key: string): boolean {
      if (diff.added.has(key)) return isInView && !live.has(nameOf(diff, key));
      // Someone else may have deleted it, and an undo must not bring that back.
      return current.removed.has(key) && (deletes ?? !(hasUndo || diff.updated.has(key)));
    }
    const gone = new Set(own.filter(isGone));
    const isRenamed = [...diff.added.keys()].some((key) => gone.has(key));
    const isLatest = (key: string): boolean =>
      gone.has(key) ||
      (!diff.added.has(key) &&
        (live.has(nameOf(diff, key)) || (isRenamed && current.added.has(key) && isOwn(key))));
    return {
      ...replace(diff, current, isLatest),
      reordered: diff.reordered && (current.reordered || !isInView),
    };
  });
  // The last render of a component that has left cannot judge what the page shows now, and each of
  // many rows has been judged by its own call.
  return {
    ...first,
    ...latestBesideRecords(call, first, now),
    records,
    latest,
    isTakenBack: isTakenBack && !isOffScreen(found.owner) && !rows,
  };
}

/** For a page that shows a change only once the server has answered. */
function cameWithAnswer(call: ValidCall, now: PageDiff): PageDiff {
  const records = now.records.map((diff) =>
    onlyKeys(diff, (key) => !isOvertaken(call, `change ${nameOf(diff, key)}`)),
  );
  return { ...now, records };
}

function ownKeys({ held: { found, rows } }: ValidCall, diff: TypeDiff): string[] {
  const called = rows ? [...rows.open] : found.row === undefined ? [] : [found.row];
  const isCalledType = (recordTypeOf(found.owner.declared) ?? diff.type) === diff.type;
  return [...keysOf(diff), ...(isCalledType ? called : [])];
}

function nameOf({ type }: Pick<TypeDiff, "type">, key: string): string {
  return JSON.stringify([type, key]);
}

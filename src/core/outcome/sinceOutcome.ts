// What has become of a call's records while it waited for its outcome, and other calls ran.
import { recordTypeOf } from "../actions/declaration.js";
import { isOffScreen } from "../actions/owner.js";
import type { ValidCall } from "../call/call.js";
import { captureFor } from "../changes/snapshot.js";
import type { Entry } from "../history/history.js";
import { comparePages, type PageDiff } from "../records/changes.js";
import type { TypeDiff } from "../records/diff.js";
import type { Exposed } from "../records/exposed.js";
import { hasChanged } from "../records/fieldChanges.js";
import { fieldsIn, keysOf, replace } from "../records/narrow.js";
import type { Runtime } from "../runtime.js";

type SinceNeeds = Exposed & Pick<Runtime, "registry">;

/** For each executor, the call with an outcome that changed a record last, known by its receipt. */
const lastChanged = new WeakMap<Runtime["registry"], Map<string, Entry["receipt"]>>();

/** Notes which records a call has changed, so that no earlier call takes them for its own. */
export function noteTouched(
  call: ValidCall,
  { records }: PageDiff,
  { registry }: SinceNeeds,
): void {
  const { after, rows } = call.held;
  // The rows of a `many` call have noted their own.
  if (rows) return;
  if (after && !lastChanged.has(registry)) lastChanged.set(registry, new Map());
  const log = lastChanged.get(registry);
  for (const diff of log ? records : []) {
    for (const key of ownKeys(call, diff)) {
      if (after) log?.set(nameOf(diff, key), call.entry.receipt);
      else log?.delete(nameOf(diff, key));
    }
  }
}

/**
 * The call's first comparison, with its own records as they stand now. One that a later call has
 * changed, or that is out of view, stays as the first comparison found it.
 */
export function updated(call: ValidCall, runtime: SinceNeeds): PageDiff & { isTakenBack: boolean } {
  const { before, after, rows, found } = call.held as Required<ValidCall["held"]>;
  const first = comparePages(before, after);
  const now = comparePages(before, captureFor(call, runtime));
  const log = lastChanged.get(runtime.registry);
  const live = new Set<string>();
  const latest: PageDiff["latest"] = (type, key) =>
    live.has(nameOf({ type }, key)) ? fieldsIn(now.after.records, type, key) : undefined;
  let isTakenBack = false;

  const records = first.records.map((diff) => {
    for (const key of ownKeys(call, diff)) {
      const fields = fieldsIn(now.after.records, diff.type, key);
      if (!fields || !(rows ?? log?.get(nameOf(diff, key)) === call.entry.receipt)) continue;
      live.add(nameOf(diff, key));
      isTakenBack ||= diff.removed.has(key);
      isTakenBack ||= !!diff.updated
        .get(key)
        ?.some(({ field, from }) => !hasChanged(from, fields[field]));
    }
    const current = now.records.find(({ type }) => type === diff.type) ?? diff;
    return replace(diff, current, (key) => live.has(nameOf(diff, key)) && !diff.added.has(key));
  });
  // The last render of a component that has left cannot judge what the page shows now, and each of
  // many rows has been judged by its own call.
  return {
    ...first,
    records,
    latest,
    isTakenBack: isTakenBack && !isOffScreen(found.owner) && !rows,
  };
}

function ownKeys({ held: { found, rows } }: ValidCall, diff: TypeDiff): string[] {
  const called = rows ? [...rows.open] : found.row === undefined ? [] : [found.row];
  const isCalledType = (recordTypeOf(found.owner.declared) ?? diff.type) === diff.type;
  return [...keysOf(diff), ...(isCalledType ? called : [])];
}

function nameOf({ type }: Pick<TypeDiff, "type">, key: string): string {
  return JSON.stringify([type, key]);
}

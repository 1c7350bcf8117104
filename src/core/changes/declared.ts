// The check that follows from `sets`, `creates` and `deletes`, and from the undo of a deletion.
import type { JsonObject } from "../../../machines/json.js";
import {
  type AnyAction,
  type CheckResult,
  type Expectation,
  recordTypeOf,
  type Restored,
  typeNameOf,
} from "../actions/declaration.js";
import type { Target, ValidCall } from "../call/call.js";
import { isObject, sameJson } from "../json/compare.js";
import { changedFields } from "../records/fieldChanges.js";
import type { FullRecord } from "../records/find.js";
import { itemOf, keep } from "../records/keep.js";
import { sourcesOf } from "../records/list.js";
import { idReader } from "../records/source.js";
import { fullRecord } from "../resources/calledRows.js";
import { holdersBeforeRun, OutOfSight } from "../resources/readRecord.js";
import type { Runtime } from "../runtime.js";
import { recordOf, subjectOf, valuesOf } from "./preview.js";

type Context = Parameters<Expectation["check"]>[0];

/** The promised state, if the action declares its change. */
export function promiseOf(action: AnyAction): string | undefined {
  const type = action.creates ? typeNameOf(action.creates) : recordTypeOf(action);
  // A type may be a plural, such as "orders".
  const name = type ? `${type} record` : "record";
  if (action.creates) return `The new ${name} exists`;
  if (action.deletes) return `The ${name} is gone`;
  if (action.restores) return `The ${name} is back`;
  return action.sets && `The ${name} has the new values`;
}

/** Notes the called row and the values of `sets`, just before the run. */
export function keepTarget(call: ValidCall, runtime: Runtime): void {
  const subject = subjectOf(call);
  if (call.facts().isMany || !(promiseOf(subject.action) ?? subject.action.undo)) return;
  const record = readable(call, runtime);
  const values = valuesOf(subject, record);
  if (record && values && !subject.action.creates) {
    const { id, fields } = record.row;
    const moves = Object.entries(values).map(([field, to]) => ({ field, from: fields[field], to }));
    call.note({ attempt: moves.map((move) => ({ id, ...move })) });
  }
  call.held.target = {
    values,
    checked: new Set(),
    before: record && {
      ...record.row,
      own: keep(record.project()),
      item: keep(record.item),
    },
  };
}

/** Called as soon as `run` has returned, so that an undo can tell the call's own changes. */
export function keepChangesAtOnce(call: ValidCall, runtime: Runtime): void {
  const { target, server } = call.held;
  if (target?.before && !server) target.atOnce = readable(call, runtime)?.row.fields;
}

/** Notes which fields of the called row a check reads, since those are what it asks the run to change. */
export function watchingReads(
  { held }: ValidCall,
  id: string,
  fields: JsonObject | undefined,
): JsonObject | undefined {
  const { target, found } = held;
  if (!fields || !target || id !== found.row) return fields;
  const watched = {};
  for (const [name, value] of Object.entries(fields)) {
    const get = (): unknown => (target.checked.add(name), value);
    Object.defineProperty(watched, name, { enumerable: true, get });
  }
  return watched;
}

function readable(call: ValidCall, runtime: Runtime): FullRecord | undefined {
  try {
    return recordOf(call, runtime, subjectOf(call));
  } catch {
    // The snapshots report a record that cannot be read.
    return undefined;
  }
}

/** It reads only what the page exposes, so it holds even when the action's component has gone. */
export function declaredExpectation(call: ValidCall, runtime: Runtime): Expectation | undefined {
  const { found, target } = call.held;
  const action = found.owner.declared;
  const desc = promiseOf(action);
  if (desc === undefined || !target) return undefined;

  function check(context: Context): CheckResult {
    if (action.creates) return checkCreated(call, runtime, context);
    if (action.restores) return checkRestored(call, runtime, context, action.restores);
    const id = found.row as string;
    const fields = context.record(id);
    if (action.deletes) return !fields || `the record "${id}" still exists`;
    return fields ? checkValues(id, fields, target?.values) : `the record "${id}" is gone`;
  }
  return { desc, check };
}

/** A missing field counts as `null`, since servers and stores leave out what is empty. */
function checkValues(id: string, fields: JsonObject, values: JsonObject = {}): CheckResult {
  const wrong = Object.entries(values)
    .filter(([name, value]) => !sameJson(fields[name] ?? null, value))
    .map(
      ([name, value]) =>
        `${name} is ${JSON.stringify(fields[name] ?? null)} and not ${JSON.stringify(value)}`,
    );
  return wrong.length === 0 || `in the record "${id}", ${wrong.join(", ")}`;
}

function checkCreated(call: ValidCall, runtime: Runtime, context: Context): CheckResult {
  const { held } = call;
  const type = typeNameOf(held.found.owner.declared.creates);
  const id = idIn(context.data, runtime, type);
  if (id === undefined && call.facts().redirect)
    throw new OutOfSight("the server redirected without giving the new record's id");
  if (id === undefined)
    return { fail: "`run` must return the new record's id, or an object that has it" };
  if (existedBefore(call, id, type)) return { fail: `the record "${id}" existed before the call` };
  const fields = context.record(id, type);
  if (!fields) return `there is no record "${id}"`;
  keepCreated(call, runtime, id, type);
  return checkValues(id, fields, held.target?.values);
}

/** A server may give the restored row a new id. */
function checkRestored(
  call: ValidCall,
  runtime: Runtime,
  context: Context,
  was: Restored,
): CheckResult {
  const { held } = call;
  const type = recordTypeOf(held.found.owner.declared);
  const oldId = held.found.row as string;
  // On the page, `record` would throw for a called row that was not there before the run either.
  const isOldBack = held.server ? context.record(oldId) : fullRecord(runtime, held, oldId, type);
  // A row that had only left a view need not come back into it.
  if (was.hasCheck && !was.isDeclared && !isOldBack) return true;
  const newId = isOldBack
    ? oldId
    : typeof context.data !== "number" && idIn(context.data, runtime, type);
  if (
    !newId ||
    (newId !== oldId && (existedBefore(call, newId, type) || !context.record(newId, type)))
  ) {
    return `the record "${oldId}" is not back`;
  }
  if (newId !== oldId) keepCreated(call, runtime, newId, type);

  const { item, row } = fullRecord(runtime, held, newId, type) as FullRecord;
  const isEmpty = (value: unknown): boolean => value === undefined || value === null;
  const lost = Object.entries(Object(was.item) as object)
    .filter(([key, value]) =>
      isEmpty(value)
        ? value === null && !(key in Object(item))
        : isEmpty(Reflect.get(Object(item), key)),
    )
    .map(([key]) => key);
  if (lost.length > 0)
    return `the restored record lacks ${lost.join(", ")}. Restore it from \`item\``;
  const isId = (value: unknown, id: string): boolean => value === id || value === Number(id);
  const differing = (then: unknown, now: unknown): string[] =>
    changedFields(Object(then) as JsonObject, Object(now) as JsonObject)
      // A source that has unmounted since may have exposed more fields.
      .filter(
        ({ from, to }) =>
          from !== undefined && to !== undefined && !(isId(from, oldId) && isId(to, newId)),
      )
      .map(({ field }) => field);
  if (!was.hasCheck && !was.isDeclared && differing(was.fields, row.fields).length > 0) {
    return `the record "${newId}" is not as it was before the call`;
  }
  // These may be timestamps that the server sets, or columns that fell back to their defaults.
  const reset = differing(itemOf(was), itemOf({ item }));
  const detail = `The restored record has other values than before in ${reset.join(", ")}.`;
  if (reset.length > 0 && !call.facts().warnings.includes(detail))
    call.send({ type: "warning", detail });
  return true;
}

function idIn(data: unknown, runtime: Runtime, type: string | undefined): string | undefined {
  const home = runtime.resources.get(type as string) ?? sourcesOf(runtime, type)[0]?.options;
  const id = isObject(data) ? ((home && idReader(home)(data)) ?? data.id) : data;
  return ["string", "number", "bigint"].includes(typeof id) ? String(id) : undefined;
}

function existedBefore({ held }: ValidCall, id: string, type: string | undefined): boolean {
  const isCalled = id === held.found.row && recordTypeOf(held.found.owner.declared) === type;
  return (
    isCalled || holdersBeforeRun(held, id).some((slice) => (type ?? slice.type) === slice.type)
  );
}

function keepCreated(
  { held }: ValidCall,
  runtime: Runtime,
  id: string,
  type: string | undefined,
): void {
  const record = fullRecord(runtime, held, id, type) as FullRecord;
  (held.target as Target).created = { id, type: record.row.type, record };
}

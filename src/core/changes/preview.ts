// What an action's `sets` would change, worked out before anything runs.
import type { JsonObject } from "../../../machines/json.js";
import type { FieldMoves } from "../../../machines/receipt.js";
import type { Directory } from "../actions/availability.js";
import { type AnyAction, type Args, recordTypeOf, typeNameOf } from "../actions/declaration.js";
import type { RecordInfo } from "../actions/listing.types.js";
import { rowArgs } from "../args/splitRows.js";
import { isThenable } from "../attempt.js";
import type { Report, ValidCall } from "../call/call.js";
import type { RowChange } from "../executor.types.js";
import { isObject } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { toJson } from "../json/toJson.js";
import { findItem, type FullRecord, projector } from "../records/find.js";
import { sourcesOf } from "../records/list.js";
import { isWhole } from "../records/slice.js";
import type { RecordSource } from "../records/source.js";
import { fullRecord, isUnfetched } from "../resources/calledRows.js";

/** One row of a call, with the declaration and the arguments that are its own. */
export interface Subject {
  id: string | undefined;
  action: AnyAction;
  args: Args;
}

export function subjectOf(
  { held }: ValidCall,
  id = held.found.row,
  args = held.args.output,
): Subject {
  const action = held.found.owner.declared;
  if (id === undefined || id === held.found.row) return { id, action, args };
  const location = held.found.locateRow?.(id);
  if (!location || location.refusal) return { id, action, args: rowArgs(args, id) };
  return { id, action: location.owner.declared, args: location.args?.output ?? args };
}

export function recordOf(
  { held }: ValidCall,
  page: Directory,
  { id, action }: Subject,
): FullRecord | undefined {
  return id === undefined ? undefined : fullRecord(page, held, id, recordTypeOf(action));
}

/** The row as a policy and a prompt get it. For the undo of a deletion, that is the row as it was. */
export function shownRecord(
  call: ValidCall,
  page: Directory,
  id = call.held.found.row,
): RecordInfo | undefined {
  const subject = subjectOf(call, id);
  const { fields, label } = subject.action.restores ?? {};
  const was = fields && { id: id as string, ...(label !== undefined && { label }), fields };
  return recordOf(call, page, subject)?.row ?? was;
}

export function valuesOf(
  { action, args }: Subject,
  record: FullRecord | undefined,
): JsonObject | undefined {
  if (!action.sets) return undefined;
  const values = action.sets(args, { fields: record?.project() ?? {} });
  if (isObject(values) && !isThenable(values)) return toJson(values, Infinity).json as JsonObject;
  throw new Error("it must return an object of values, synchronously");
}

function movesOf(fields: JsonObject, values: JsonObject): FieldMoves {
  return Object.fromEntries(
    Object.entries(values).map(([name, to]) => [name, [fields[name] ?? null, to]]),
  );
}

/** The old and new values of each row that would run. A row that is yet to be created has none. */
export function previewOf(call: ValidCall, page: Directory, args: Args): RowChange[] | undefined {
  const { found, rows } = call.held;
  const changes = [...(rows?.open ?? [found.row])].flatMap((id) => {
    const subject = subjectOf(call, id, args);
    const { sets, putsBack, creates } = subject.action;
    const record = !creates && (sets ?? putsBack) && recordOf(call, page, subject);
    if (!record) return [];
    const { label, fields } = record.row;
    const values = movesOf(fields, draftValuesOf(subject, record));
    return { id: record.row.id, ...(label !== undefined && { label }), values };
  });
  return changes.length > 0 ? changes : undefined;
}

/** A row whose `sets` fails is refused at its turn, and one that lacks the person's answer cannot tell yet. */
function draftValuesOf(subject: Subject, record: FullRecord): JsonObject {
  try {
    return (
      valuesOf(subject, record) ?? (toJson(subject.action.putsBack, Infinity).json as JsonObject)
    );
  } catch {
    return {};
  }
}

/**
 * Why the declared change could never be verified, as far as can be told from the rows at hand. A
 * call of many rows is refused only if that holds for all of them.
 */
export function whyUnverifiable(call: ValidCall, page: Directory): Report | undefined {
  const { found, rows, args } = call.held;
  const { sets, creates, deletes, ask } = found.owner.declared;
  if (!(sets || creates || deletes) || (ask?.length && !call.facts().edited)) return undefined;
  let first: Report | undefined;
  const named = call.facts().isMany ? (args.output.records as string[] | undefined) : [found.row];
  for (const id of rows?.open ?? named ?? []) {
    const refusal = refusalOf(call, page, subjectOf(call, id));
    if (!refusal) return undefined;
    first ??= refusal;
  }
  if (first?.type === "lookup.unavailable")
    page.reportOnce(`Action "${call.actionId}": ${first.detail}.`);
  return first;
}

function refusalOf(call: ValidCall, page: Directory, subject: Subject): Report | undefined {
  const { id, action } = subject;
  const wrong = (detail: string): Report => ({ type: "lookup.unavailable", detail });
  if (id === undefined ? !action.creates : isUnfetched(call, action, page, id)) return undefined;
  try {
    const record = recordOf(call, page, subject);
    const project = action.creates
      ? projectorOfType(page, typeNameOf(action.creates))
      : record?.project;
    if (!project) {
      // A missing row of many is set aside with its own reason.
      if (id !== undefined && id !== call.held.found.row) return undefined;
      return wrong(
        "its change cannot be verified, because no useRecords or useResource exposes the record",
      );
    }
    if (action.deletes && !canSeeGone(call, page, subject)) {
      return wrong(
        "`deletes` cannot be verified in a list with a `view`, which a row may leave and still exist. Give the type a resource",
      );
    }
    const values = valuesOf(subject, record);
    if (!values) return undefined;
    const names = Object.keys(values);
    if (names.length === 0) return { type: "args.invalid", detail: "These arguments set no field" };
    const exposed = exposedNames(project, values);
    const hidden = exposed && names.find((name) => !exposed.includes(name));
    if (hidden === undefined) return undefined;
    return wrong(
      `\`sets\` names "${hidden}", which \`fields\` does not expose. The fields are ${exposed?.join(", ")}`,
    );
  } catch (thrown) {
    return wrong(`\`sets\` failed (${messageOf(thrown)})`);
  }
}

/** An undo removes a row that its call was seen to add to that same list. */
function canSeeGone(
  { held, undoes }: ValidCall,
  page: Directory,
  { id, action }: Subject,
): boolean {
  const isIn = (source: RecordSource): boolean =>
    isWhole(source) && findItem(source, id as string) !== undefined;
  return Boolean(held.server ?? undoes) || sourcesOf(page, recordTypeOf(action)).some(isIn);
}

/** For a row that does not exist yet, so that there is no item. */
function projectorOfType(
  page: Directory,
  type: string | undefined,
): FullRecord["project"] | undefined {
  const resource = page.resources.get(type as string);
  const all = resource ? [resource] : sourcesOf(page, type).map(({ options }) => options);
  if (all.length === 0) return undefined;
  return (values) =>
    Object.assign({}, ...all.map(({ fields }) => projector(fields, {})(values))) as Args;
}

/** An optional field may be absent from this row, so `fields` is tried on the row as it will be. */
function exposedNames(project: FullRecord["project"], values: JsonObject): string[] | undefined {
  try {
    return Object.keys(project(values));
  } catch {
    // It needs more of an item than these values, so the check after the run has to tell.
    return undefined;
  }
}

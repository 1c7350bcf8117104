import { whyUnavailable } from "../actions/availability.js";
import { UNDO_CALL } from "../actions/checkDeclaration.js";
import type { Location } from "../actions/locate.js";
import { createOwner, type Owner } from "../actions/owner.js";
import { summaryFor } from "../approval/shown.js";
import { summaryArgs } from "../args/splitRows.js";
import type { Call, Origin } from "../call/call.js";
import type { Entry } from "../history/history.js";
import { sameJson } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { itemOf } from "../records/keep.js";
import { fullRecord, isUnfetched } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import { reverseOf } from "./reverse.js";
import { type ReadRecord, touchedRecord } from "./touched.js";
import { isRestoredInPart, isUndone, offeredUndo, rowsLeft, type Undoable } from "./undoable.js";

/** A second look has to find the same owner as the first. */
const owners = new WeakMap<Call, Map<Entry, Owner>>();

/**
 * What makes a call the undo of another. A model may undo only its own calls. The app may undo any,
 * unless several other callers used that `callId`.
 */
export function undoOf(
  runtime: Runtime,
  callId: string,
  caller: string,
  isAnyCaller: boolean,
): Pick<Origin, "actionId" | "undoes" | "locate"> {
  const { history } = runtime;
  const named = history.list().filter((call) => call.callId === callId);
  const undone = named.find((it) => it.caller === caller) ?? (isAnyCaller && !named[1] && named[0]);
  const entry = undone && history.entryOf(undone);
  if (!entry) {
    const detail = `There is no recent call "${callId}" to undo`;
    return {
      actionId: UNDO_CALL,
      locate: () => ({ refusal: { type: "lookup.notFound", detail } }),
    };
  }
  return {
    actionId: entry.info.actionId,
    undoes: callId,
    locate: (call) => locateUndo(entry, call, runtime, call.entry),
  };
}

/** The action's own summary of what is left to undo, if it has one. */
export function summaryOfUndone(undoable: Undoable): string | undefined {
  const { owner, args, rows } = undoable;
  const records = rowsLeft(undoable).map(([id]) => id);
  return summaryFor(owner.declared, rows ? summaryArgs({ ...args, records }, records) : [args]);
}

/** `attempt` is the call that would do it. The undo of a `many` call has one for each row. */
function locateUndo(entry: Entry, call: Call, runtime: Runtime, attempt?: Entry): Location {
  const { receipt, late, actionId } = entry.info;
  const undoable = offeredUndo(entry);
  const unavailable = (detail: string): Location => ({
    refusal: { type: "lookup.unavailable", detail },
  });
  if (!undoable) {
    if (!receipt?.ok || late?.ok === false)
      return unavailable("only a call that has succeeded can be undone");
    return unavailable(
      `that call cannot be undone${entry.undoable ? ", because it changed nothing" : ""}`,
    );
  }

  const { row, rows } = undoable;
  const mounted = (): Owner | undefined => {
    const all = runtime.registry.get(actionId);
    return all?.get(undoable.args.record as string | undefined) ?? all?.get(undefined);
  };
  if (!(mounted()?.declared.undo ?? (undoable.removedOwner && !mounted()))) {
    return unavailable("the page no longer offers to undo this action");
  }

  const known = owners.get(call) ?? new Map<Entry, Owner>();
  owners.set(call, known);
  const owner = getOrCreate(known, entry, () =>
    createOwner(reverseOf(undoable, () => (mounted() ?? undoable.owner).declared, call, runtime)),
  );
  const action = {
    id: actionId,
    description: owner.declared.desc,
    ...(row !== undefined && { record: row }),
  };
  const detail =
    isUndone(undoable) || isRestoredInPart(undoable)
      ? "that call was already undone"
      : (whyUnavailable(runtime, owner, row)?.detail ?? whyChanged(undoable, owner, call, runtime));
  if (detail !== undefined) return { action, refusal: { type: "lookup.unavailable", detail } };

  if (attempt) undoable.attempts.add(attempt);
  if (!rows) return { owner, row, action, args: { input: {}, output: undoable.args } };
  return {
    owner,
    row,
    action,
    args: {
      input: {},
      output: { ...undoable.args, records: rowsLeft(undoable).map(([id]) => id) },
    },
    locateRow: (id, rowCall) => locateUndo(rows.get(id) as Entry, call, runtime, rowCall),
  };
}

/** Undoing must not overwrite what someone has done since. */
function whyChanged(
  { change, newRows, touched, row }: Undoable,
  { declared }: Owner,
  call: Call,
  runtime: Runtime,
): string | undefined {
  // A row on the server is judged at the second look, once it has been fetched.
  if (row !== undefined && isUnfetched(call, declared, runtime, row)) return undefined;
  const read: ReadRecord = (id, type) => fullRecord(runtime, call.held, id, type)?.row.fields;
  try {
    const all = change ? [touchedRecord(change, change.own), ...touched] : touched;
    const edited = newRows.find(
      ({ id, type, item }) => !sameJson(item, itemOf(fullRecord(runtime, call.held, id, type))),
    );
    const changed = edited
      ? touchedRecord(edited)
      : all.find(({ is }) => !is("after", read, runtime));
    return changed && `${changed.name} has changed again since that call, or is out of view`;
  } catch (thrown) {
    return `what that call changed could not be read (${messageOf(thrown)})`;
  }
}

import { type Directory, resourceOf, whyUnavailable } from "../actions/availability.js";
import { UNDO_CALL } from "../actions/checkDeclaration.js";
import { recordTypeOf } from "../actions/declaration.js";
import type { Location } from "../actions/locate.js";
import { createOwner, type Owner } from "../actions/owner.js";
import type { Call, Origin } from "../call/call.js";
import type { Entry } from "../history/history.js";
import { messageOf } from "../json/text.js";
import { findRecord } from "../records/find.js";
import { getOrCreate } from "../records/getOrCreate.js";
import type { Runtime } from "../runtime.js";
import { reverseOf } from "./reverse.js";
import type { ReadRecord } from "./touched.js";
import { isUndone, type Undoable, undoableOf } from "./undoable.js";

/** A second look has to find the same owner as the first. */
const owners = new WeakMap<Call, Map<Undoable, Owner>>();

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

/** `attempt` is the call that would do it. The undo of a `many` call has one for each row. */
function locateUndo(entry: Entry, call: Call, page: Directory, attempt?: Entry): Location {
  const { receipt, actionId } = entry.info;
  const undoable = receipt?.undo === undefined ? undefined : undoableOf(entry);
  const unavailable = (detail: string): Location => ({
    refusal: { type: "lookup.unavailable", detail },
  });
  if (!undoable)
    return unavailable(
      receipt?.ok ? "that call cannot be undone" : "only a call that has succeeded can be undone",
    );

  const { row, rows } = undoable;
  const mounted = (): Owner | undefined => {
    const all = page.registry.get(actionId);
    return all?.get(row) ?? all?.get(undefined);
  };
  if (!(mounted()?.declared.undo ?? (undoable.removedOwner && !mounted()))) {
    return unavailable("the page no longer offers to undo this action");
  }

  const known = owners.get(call) ?? new Map<Undoable, Owner>();
  owners.set(call, known);
  const owner = getOrCreate(known, undoable, () =>
    createOwner(reverseOf(undoable, () => (mounted() ?? undoable.owner).declared, page)),
  );
  const action = {
    id: actionId,
    description: owner.declared.desc,
    ...(row !== undefined && { record: row }),
  };
  const detail = isUndone(undoable)
    ? "that call was already undone"
    : (whyUnavailable(page, owner, row) ?? whyChanged(undoable, owner, call, page));
  if (detail !== undefined) return { action, refusal: { type: "lookup.unavailable", detail } };

  if (attempt) undoable.attempts.add(attempt);
  return {
    owner,
    row,
    action,
    args: { input: {}, output: undoable.args },
    ...(rows && {
      locateRow: (id, rowCall) => locateUndo(rows.get(id) as Entry, call, page, rowCall),
    }),
  };
}

/** Undoing must not overwrite what someone has done since. */
function whyChanged(
  { touched, row }: Undoable,
  { declared }: Owner,
  { held }: Call,
  page: Directory,
): string | undefined {
  // A row on the server is judged at the second look, once it has been fetched.
  if (resourceOf(page, declared) && !held.server) return undefined;
  const read: ReadRecord = (id, type) => {
    const isFetched = id === row && type === recordTypeOf(declared) && held.server;
    return (isFetched ? isFetched.get(id) : findRecord(page, id, type))?.fields;
  };
  try {
    const changed = touched.find(({ is }) => !is("after", read, page));
    return changed && `${changed.name} has changed again since that call, or is out of view`;
  } catch (thrown) {
    return `what that call changed could not be read (${messageOf(thrown)})`;
  }
}

import { type Directory, resourceOf, whyUnavailable } from "../actions/availability.js";
import { recordTypeOf } from "../actions/declaration.js";
import type { Location } from "../actions/locate.js";
import { createOwner, type Owner } from "../actions/owner.js";
import type { Call } from "../call/call.js";
import type { Entry } from "../history/history.js";
import { messageOf } from "../json/text.js";
import { findRecord } from "../records/find.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { reverseOf } from "./reverse.js";
import type { ReadRecord } from "./touched.js";
import { isUndone, type Undoable, undoableOf } from "./undoable.js";

/** A second look has to find the same owner as the first. */
const owners = new WeakMap<Call, Map<Undoable, Owner>>();

export function locateUndo(call: Call, page: Directory): Location {
  if (call.undoes) return locateUndoOf(call.undoes, call, page, call.entry);
  const detail = `There is no recent call "${messageOf(call.held.sent.value?.callId)}" to undo`;
  return { refusal: { type: "lookup.notFound", detail } };
}

/** `attempt` is the call that would do it. The undo of a `many` call has one for each row. */
function locateUndoOf(entry: Entry, call: Call, page: Directory, attempt?: Entry): Location {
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
      locateRow: (id, rowCall) => locateUndoOf(rows.get(id) as Entry, call, page, rowCall),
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

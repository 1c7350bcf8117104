// The promise that an undo loses nobody's work. It is judged at each write that an undo makes.
import { EXPOSED, FIELDS } from "./scenario.ts";
import { SOMEONE } from "./store.ts";

/** Gives the ways in which this write of an undo has lost an edit. */
export function* lossFaults(attempt, world) {
  const { undone, write, call, row } = attempt;
  noteEdits(attempt, world);
  for (const field of FIELDS) {
    const [from, to] = [write.from?.[field], write.to?.[field]];
    if (from === to) continue;
    if (from !== undefined && !isOwn(from, field, attempt, world)) {
      const excuse = excuseFor(field, attempt, world);
      if (excuse) call.notes.add(excuse);
      else yield `wrote over "${from}" in ${field}, which ${undone.call.callId} had not written`;
    } else if (to !== undefined) {
      // Putting back a value from before someone's edit loses that edit too.
      const states = world.store.statesOf(row, undone.seenAt, undone.wroteAt - 1 || attempt.seenAt);
      if (!states.some((it) => it?.[field] === to))
        yield `put "${to}" into ${field}, which is stale`;
      else if (undone.write?.from?.[field] !== to)
        call.notes.add("unseen: an edit between a call's look and its write");
    }
  }
}

/** Whether the undone call wrote this value. Someone else who wrote the same cannot be told from it. */
function isOwn(value, field, { undone, row }, { store }) {
  const { write, values, seenAt } = undone;
  if (write && write.to?.[field] === value && write.from?.[field] !== value) return true;
  return values[field] === value && store.statesOf(row, seenAt).some((it) => it?.[field] !== value);
}

function excuseFor(field, { undone, write, call, row, seenAt }, { store, sight }) {
  const editedAt = store.changesOf(row, [field]).findLast(({ at }) => at < write.at).at;
  if (editedAt > seenAt) return "unseen: an edit between an undo's look and its write";

  const [from, to] = [write.from[field], write.to?.[field]];
  const shown = call.shown?.changes.find(({ id }) => id === row)?.values[field];
  if (shown?.[0] === from && shown[1] === to) return "approved: another's edit was put back";
  if (write.to) return undefined;

  if (editedAt < sight.ofNewRow(undone))
    return "unseen: an edit of a new row before its first read";
  const removed = call.shown?.records.find(({ id }) => id === row);
  if (removed?.fields[field] === from) return "approved: an edited new row was removed";
  // No prompt can show a hidden field, and the app itself may fill one in until the call has ended.
  const endedAt = undone.call.lateAt ?? undone.call.endedAt;
  if (removed && !EXPOSED.includes(field) && editedAt < endedAt) {
    return "approved: a new row was removed, with a hidden edit from during the call";
  }
}

/** Notes the edits that this undo had to keep. */
function noteEdits({ undone, call, row, seenAt }, { store }) {
  const own = Object.keys(undone.values);
  const kinds = {
    "another field": EXPOSED.filter((name) => !own.includes(name)),
    "an own field": own,
    "a hidden field": ["secret"],
  };
  for (const [kind, fields] of Object.entries(kinds)) {
    for (const { by, at, from, to } of store.changesOf(row, fields)) {
      if (by !== SOMEONE || !from || !to || at > seenAt) continue;
      const when = at < undone.seenAt ? "before" : at < undone.call.endedAt ? "during" : "after";
      call.notes.add(`an undo ran on an edit of ${kind} ${when} the call`);
    }
  }
}

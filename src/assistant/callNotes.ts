import { isToolUIPart, type UIMessage } from "ai";
import { clip, findRecord, type Host, isObject, promiseOf, recordTypeOf } from "../core/host.js";
import type { CallInfo, JsonObject, LateResult, RowStanding } from "../core/index.js";
import { inBrief, isStanding } from "./standing.js";

const PART = "data-call";
const MAX_TOLD = 50;

/** What a chat knows of one of its calls, beyond the receipt that the model was given. */
export interface CallNote {
  toolCallId: string;
  callId: string;
  action: string;
  record?: string;
  /** The record's label when the call was made, since the record may be deleted or renamed. */
  label?: string;
  /** The call is checked by its `sets`, `creates` or `deletes` alone. */
  declared?: true;
  late?: LateResult;
  /** How the rows of a `many` call stand, late results included. */
  rows?: RowStanding;
  /** Nothing is left to undo. */
  undone?: true;
  /** For a `many` call: `ok` counts the rows undone so far, and the rest is what the last undo missed. */
  undoRows?: RowStanding;
}

/** Follows one chat's calls, also after they have ended and after they have left the history. */
export interface CallNotes {
  expect: (toolCallId: string, callId: string) => void;
  /** Starts following, and returns a way to stop. */
  watch: () => () => void;
  /** Announces each late result, how rows stand, and each call that was undone. */
  onNews: (listener: () => void) => () => void;
  /** The notes on the calls in `messages`, by tool call id, including those that were stored. */
  on: (messages: readonly UIMessage[]) => Map<string, CallNote>;
}

export function createCallNotes(host: Host): CallNotes {
  const toolCallIds = new Map<string, string>();
  const listeners = new Set<() => void>();
  const live = new Map<string, CallNote>();
  /** For each tool call, how the rows of each of its undos stand, oldest first. */
  const undos = new Map<string, Map<string, RowStanding>>();

  function noteOwn(call: CallInfo, toolCallId: string): void {
    const { actionId: action, late, actor } = call;
    const rows = rowsOf(call);
    const known = live.get(toolCallId);
    const { record } = actor.getSnapshot().context.action;
    const [owner] = host.ownersOf(action);
    const isDeclared = owner && !owner.declared.expect && promiseOf(owner.declared) !== undefined;
    const declared = known?.declared ?? (isDeclared || undefined);
    const original = call.undoes === undefined ? undefined : toolCallIds.get(call.undoes);
    const label =
      known?.label ??
      host.entryOf(call)?.label ??
      live.get(original ?? "")?.label ??
      (record && labelOf(host, action, record));
    const isKnown = late === known?.late && rows === known?.rows && declared === known?.declared;
    if (isKnown && (label || undefined) === known?.label) return;
    const note: CallNote = {
      ...known,
      ...identify(call, toolCallId),
      ...(label && { label }),
      ...(declared && { declared }),
      ...(late && { late }),
      ...(rows && { rows }),
    };
    // Rows that are confirmed after an undo have not been undone.
    const confirmed = rows && known?.rows ? rows.ok - known.rows.ok : 0;
    if (confirmed > 0 && note.undoRows) {
      delete note.undone;
      note.undoRows = { ...note.undoRows, notSent: note.undoRows.notSent + confirmed };
    }
    live.set(toolCallId, note);
  }

  function noteUndo(call: CallInfo, toolCallId: string): void {
    const { receipt, late, actor } = call;
    const rows = rowsOf(call);
    const attempts = undos.get(toolCallId) ?? new Map<string, RowStanding>();
    if (rows) undos.set(toolCallId, attempts.set(actor.sessionId, rows));
    const all = [...attempts.values()];
    const last = all.at(-1);
    const { undone: _undone, ...known } = live.get(toolCallId) ?? {};
    live.set(toolCallId, {
      ...identify(call, toolCallId),
      callId: call.undoes as string,
      ...known,
      // The page may take an undo back too.
      ...((late?.ok ?? receipt?.ok) && { undone: true }),
      ...(last && { undoRows: { ...last, ok: all.reduce((sum, { ok }) => sum + ok, 0) } }),
    });
  }

  return {
    expect: (toolCallId, callId) => void toolCallIds.set(callId, toolCallId),
    onNews(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    watch: () =>
      host.onCall((call) => {
        const own = call.caller === "assistant" && toolCallIds.get(call.callId);
        if (own) noteOwn(call, own);
        // A row on the server gets its label inside this stage, which only the actor announces.
        if (own && call.timeline.at(-1)?.state === "confirm")
          call.actor.subscribe((state) => state.matches("confirm") && noteOwn(call, own));
        const hasUndone = call.receipt?.ok || call.late?.ok || rowsOf(call);
        const undone = hasUndone && call.undoes !== undefined && toolCallIds.get(call.undoes);
        if (undone) noteUndo(call, undone);
        if (undone || (own && (call.late ?? call.rows)))
          for (const listener of listeners) listener();
      }),
    on(messages) {
      const parts = messages.flatMap((message) => message.parts);
      const stored = parts.flatMap((part) =>
        part.type === PART && isNote(part.data) ? [withSoundRows(part.data)] : [],
      );
      const current = parts
        .filter(isToolUIPart)
        .flatMap(({ toolCallId }) => live.get(toolCallId) ?? []);
      return new Map([...stored, ...current].map((note) => [note.toolCallId, note]));
    },
  };
}

/** A call that ended as a whole, such as one that was declined, has no rows to tell apart. */
export function rowsOf({ receipt, rows }: CallInfo): RowStanding | undefined {
  return receipt?.rows || receipt?.ran ? rows : undefined;
}

function identify({ callId, actionId, actor }: CallInfo, toolCallId: string): CallNote {
  const { record } = actor.getSnapshot().context.action;
  return { toolCallId, callId, action: actionId, ...(record !== undefined && { record }) };
}

function isNote(data: unknown): data is CallNote {
  return (
    isObject(data) && typeof data.toolCallId === "string" && typeof (data.label ?? "") === "string"
  );
}

function withSoundRows(stored: CallNote): CallNote {
  const { rows, undoRows, ...rest } = stored;
  // The same object if it can be, since the chat's rows are memoised.
  return [rows, undoRows].every((it) => it === undefined || isStanding(it)) ? stored : rest;
}

/** The label of one of an action's records, if the page exposes it now. */
export function labelOf(host: Host, actionId: string, id: string): string | undefined {
  const [owner] = host.ownersOf(actionId);
  try {
    const label = findRecord(host.page, id, owner && recordTypeOf(owner.declared))?.label;
    return label && clip(host.page.secrets.quote(label), 200);
  } catch {
    // The call itself reports a record that cannot be read.
    return undefined;
  }
}

/** The messages as they are stored: each note follows its call, as a part that the gateway ignores. */
export function withNotes(messages: UIMessage[], notes: Map<string, CallNote>): UIMessage[] {
  return messages.map((message) => ({
    ...message,
    parts: message.parts.flatMap((part): UIMessage["parts"] => {
      if (part.type === PART && isNote(part.data)) return [];
      const data = isToolUIPart(part) && notes.get(part.toolCallId);
      return data ? [part, { type: PART, data }] : [part];
    }),
  }));
}

/**
 * What has happened to calls since their receipts. It goes to the model as part of the page, and so
 * as an addition to the conversation: the receipt that the model has read never changes.
 */
export function newsOf(notes: Map<string, CallNote>): JsonObject {
  const named = ({ callId, action, record }: CallNote): JsonObject => ({
    callId,
    action,
    ...(record !== undefined && { record }),
  });
  const all = [...notes.values()];
  const counted = (rows: RowStanding | undefined): JsonObject =>
    rows ? { rows: inBrief(rows) } : {};
  const late = all.flatMap((note) =>
    note.late ? { ...named(note), ...note.late, ...counted(note.rows) } : [],
  );
  const undone = all
    .filter((note) => note.undone || note.undoRows?.ok || note.undoRows?.unknown)
    .map((note) => ({
      ...named(note),
      ...(!note.undone && { partly: true }),
      ...counted(note.undoRows),
    }));
  return {
    ...(late.length > 0 && { late: late.slice(-MAX_TOLD) }),
    ...(undone.length > 0 && { undone: undone.slice(-MAX_TOLD) }),
  };
}

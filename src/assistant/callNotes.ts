import { isToolUIPart, type UIMessage } from "ai";
import {
  clip,
  findRecord,
  type Host,
  hostOf,
  isObject,
  promiseOf,
  recordTypeOf,
  sameJson,
} from "../core/host.js";
import type {
  CallInfo,
  Executor,
  JsonObject,
  LateResult,
  Receipt,
  RowStanding,
} from "../core/index.js";
import { inBrief, isStanding } from "./standing.js";
import {
  type CallDetails,
  createFollower,
  DETAIL_CHECKS,
  detailsOf,
  type Followed,
  isOpen,
  type Setback,
  setbackOf,
} from "./summary/details.js";
import { receiptOf, type ToolPart, toolPartsOf } from "./turn.js";

const PART = "data-call";
const MAX_TOLD = 50;

/** What a chat knows of one of its calls, beyond the receipt that the model was given. */
export interface CallNote extends CallDetails {
  toolCallId: string;
  callId: string;
  action: string;
  record?: string;
  /** The record's label when the call was made, since the record may be deleted or renamed. */
  label?: string;
  /** For an undo, the description of the action that it reverses. Its receipt's own is English. */
  undoneAction?: string;
  /** The call is checked by its `sets`, `creates` or `deletes` alone. */
  declared?: true;
  /** The whole receipt, if the policy kept a part of it from the model. */
  receipt?: Receipt;
  late?: LateResult;
  /** How the rows of a `many` call stand, late results included. */
  rows?: RowStanding;
  /** An undo that the person asked for is running. */
  isUndoing?: true;
  /** Nothing is left to undo. */
  undone?: true;
  /** For a `many` call: `ok` counts the rows undone so far, and the rest is what the last undo missed. */
  undoRows?: RowStanding;
}

/** Follows one chat's calls, also after they have ended and after they have left the history. */
export interface CallNotes {
  expect: (toolCallId: string, callId: string) => void;
  forget: (toolCallId: string) => void;
  /** Starts following, and returns a way to stop. */
  watch: () => () => void;
  /** Announces each late result, how rows stand, and each call that was undone. */
  onNews: (listener: () => void) => () => void;
  /** How often there has been news. */
  newsCount: () => number;
  /** Notes that the person asked to undo a call for which there is no undo. */
  keep: (toolCallId: string) => void;
  /** The notes on the calls in `messages`, by tool call id, including those that were stored. */
  on: (messages: readonly UIMessage[]) => Map<string, CallNote>;
}

export function createCallNotes(executor: Executor): CallNotes {
  const host = hostOf(executor);
  const toolCallIds = new Map<string, string>();
  const listeners = new Set<() => void>();
  const live = new Map<string, CallNote>();
  /** For each tool call, how the rows of each of its undos stand, oldest first. */
  const undos = new Map<string, Map<string, [RowStanding, ids: string[]]>>();
  /** For each tool call, how each undo that the person asked for has ended, oldest first. */
  const setbacks = new Map<string, Map<string, Setback | undefined>>();
  /** Each whole receipt, until its tool part shows whether the model got the same. */
  const ended = new Map<string, Receipt>();
  const follow = createFollower(host);
  let newsCount = 0;

  function announce(): void {
    newsCount++;
    for (const listener of listeners) listener();
  }

  function noteOf(part: ToolPart): CallNote | undefined {
    const { toolCallId } = part;
    const [note, receipt, told] = [live.get(toolCallId), ended.get(toolCallId), receiptOf(part)];
    if (told) ended.delete(toolCallId);
    if (note && receipt && told?.withheld) live.set(toolCallId, { ...note, receipt });
    return live.get(toolCallId);
  }

  function noteOwn(followed: Followed, toolCallId: string): void {
    const { call, entry } = followed;
    if (call.receipt) ended.set(toolCallId, call.receipt);
    const { actionId: action, late, actor } = call;
    const rows = rowsOf(call);
    const known = live.get(toolCallId);
    const { record } = actor.getSnapshot().context.action;
    const [owner] = host.ownersOf(action);
    const isDeclared = owner && !owner.declared.expect && promiseOf(owner.declared) !== undefined;
    const declared = known?.declared ?? (isDeclared || undefined);
    const original = call.undoes === undefined ? undefined : toolCallIds.get(call.undoes);
    const undoneAction =
      call.undoes &&
      executor.calls().findLast(({ callId }) => callId === call.undoes)?.receipt?.action
        .description;
    const label =
      known?.label ??
      entry?.label ??
      live.get(original ?? "")?.label ??
      (record && labelOf(host, action, record));
    const {
      reason: _reason,
      step: _step,
      kept: _kept,
      changes: _changes,
      ...lasting
    } = known ?? {};
    const note: CallNote = {
      ...lasting,
      ...identify(call, toolCallId),
      ...(label && { label }),
      ...(undoneAction && { undoneAction }),
      ...(declared && { declared }),
      ...(late && { late }),
      ...(rows && { rows }),
      ...detailsOf(followed, ({ id, type }) =>
        id === record && label ? label : labelOfType(host, type, id),
      ),
    };
    // Rows that are confirmed after an undo have not been undone.
    const confirmed = rows && known?.rows ? rows.ok - known.rows.ok : 0;
    if (confirmed > 0 && note.undoRows) {
      delete note.undone;
      note.undoRows = { ...note.undoRows, notSent: note.undoRows.notSent + confirmed };
    }
    // The same object if it can be, since the chat's rows are memoised.
    if (!sameJson(note, known)) live.set(toolCallId, note);
  }

  function noteSetback(toolCallId: string, attempt: string, setback: Setback | undefined): void {
    const attempts = setbacks.get(toolCallId) ?? new Map<string, Setback | undefined>();
    setbacks.set(toolCallId, attempts.set(attempt, setback));
    const all = [...attempts.values()];
    // A later try that is refused does not settle one that may still take effect.
    const undoSetback = all.find((it) => it && isOpen(it)) ?? all.at(-1);
    const { undoSetback: _earlier, isUndoing: _ended, ...known } = live.get(toolCallId) as CallNote;
    live.set(toolCallId, { ...known, ...(undoSetback && { undoSetback }) });
  }

  function noteUndo(call: CallInfo, toolCallId: string): void {
    const { receipt, late, actor } = call;
    const rows = rowsOf(call);
    const attempts = undos.get(toolCallId) ?? new Map<string, [RowStanding, ids: string[]]>();
    const ids = host.entryOf(call)?.doneRows?.flatMap((row) => row.receipt.action.record ?? []);
    if (rows) undos.set(toolCallId, attempts.set(actor.sessionId, [rows, ids ?? []]));
    const all = [...attempts.values()];
    const [last] = all.at(-1) ?? [];
    const { undone: _undone, ...known } = live.get(toolCallId) ?? {};
    live.set(toolCallId, {
      ...identify(call, toolCallId),
      callId: call.undoes as string,
      ...known,
      // The page may take an undo back too.
      ...((late?.ok ?? receipt?.ok) && { undone: true }),
      ...(last && {
        undoRows: { ...last, ok: all.reduce((sum, [{ ok }]) => sum + ok, 0) },
        undoneIds: all.flatMap(([, undone]) => undone),
      }),
    });
  }

  function forget(toolCallId: string): void {
    toolCallIds.delete(live.get(toolCallId)?.callId ?? "");
    for (const known of [live, undos, setbacks, ended]) known.delete(toolCallId);
  }

  return {
    forget,
    expect(toolCallId, callId) {
      // A model may use an id again once the call that had it has left the conversation.
      forget(toolCallId);
      toolCallIds.set(callId, toolCallId);
    },
    onNews(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    newsCount: () => newsCount,
    keep(toolCallId) {
      if (!live.has(toolCallId)) return;
      noteSetback(toolCallId, "", { ran: false });
      announce();
    },
    watch: () =>
      host.onCall((call) => {
        const own = call.caller === "assistant" && toolCallIds.get(call.callId);
        const undone = call.undoes !== undefined && toolCallIds.get(call.undoes);
        const followed = follow(call, Boolean(own || undone));
        // This is the flow, if `call` is one of its steps.
        const whole =
          followed?.call.caller === "assistant" && toolCallIds.get(followed.call.callId);
        if (followed && whole) noteOwn(followed, whole);
        // A row on the server gets its label inside `confirm`, and `sets` is asked inside `run`.
        // Only the actor announces that.
        const stage = call.timeline.at(-1)?.state;
        if (followed && own && (stage === "confirm" || stage === "run"))
          call.actor.subscribe((state) => state.matches(stage) && noteOwn(followed, own));
        if (undone && (call.receipt?.ok || call.late?.ok || rowsOf(call))) noteUndo(call, undone);
        // The model's own undo has a row and a place in the summary.
        if (followed && undone && !whole && call.receipt)
          noteSetback(undone, call.actor.sessionId, setbackOf(followed));
        const isUndoing = undone && !whole && stage === "run";
        if (isUndoing) live.set(undone, { ...(live.get(undone) as CallNote), isUndoing });
        if (isUndoing || (undone && call.receipt) || (whole && (call.late ?? call.rows)))
          announce();
      }),
    on(messages) {
      const notes = storedNotes(messages);
      for (const part of toolPartsOf(messages)) {
        const note = noteOf(part);
        if (note) notes.set(part.toolCallId, note);
      }
      return notes;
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

const CHECKS = Object.entries({
  receipt: (output: unknown) => receiptOf({ output } as ToolPart) !== undefined,
  undoneAction: (it: unknown) => typeof it === "string",
  rows: isStanding,
  undoRows: isStanding,
  ...DETAIL_CHECKS,
});

/** Stored data may be damaged. It is the same object if it can be, since the chat's rows are memoised. */
function withoutDamage(stored: CallNote): CallNote {
  const damaged = CHECKS.filter(([name, isSound]) => {
    const value = stored[name as keyof CallNote];
    return value !== undefined && !isSound(value);
  });
  if (damaged.length === 0) return stored;
  const sound = Object.entries(stored).filter(([key]) => !damaged.some(([name]) => name === key));
  return Object.fromEntries(sound) as unknown as CallNote;
}

/** The label of one of an action's records, if the page exposes it now. */
export function labelOf(host: Host, actionId: string, id: string): string | undefined {
  const [owner] = host.ownersOf(actionId);
  return labelOfType(host, owner && recordTypeOf(owner.declared), id);
}

export function labelOfType(host: Host, type: string | undefined, id: string): string | undefined {
  try {
    const label = findRecord(host.page, id, type)?.label;
    return label && clip(host.page.secrets.quote(label), 200);
  } catch {
    // The call itself reports a record that cannot be read.
    return undefined;
  }
}

/** The notes that `withNotes` has put in the messages, by tool call id. */
export function storedNotes(messages: readonly UIMessage[]): Map<string, CallNote> {
  const parts = messages.flatMap((message) => message.parts);
  const notes = parts.flatMap((part) => (part.type === PART && isNote(part.data) ? part.data : []));
  return new Map(notes.map((note) => [note.toolCallId, withoutDamage(note)]));
}

/** Notes are for the person, and may hold what the policy keeps from the model. */
export function withoutNotes(messages: UIMessage[]): UIMessage[] {
  return messages.map((it) => ({ ...it, parts: it.parts.filter(({ type }) => type !== PART) }));
}

/** The messages as they are stored: each note follows its call, as a part that is never sent. */
export function withNotes(messages: UIMessage[], notes: Map<string, CallNote>): UIMessage[] {
  return messages.map((message) => ({
    ...message,
    parts: message.parts.flatMap((part): UIMessage["parts"] => {
      if (part.type === PART && isNote(part.data)) return [];
      const data = isToolUIPart(part) && notes.get(part.toolCallId);
      return data ? [part, { type: PART, data: asStored(data) }] : [part];
    }),
  }));
}

/** Whoever reads a stored note cannot follow the undo that is running, and may never hear its end. */
function asStored(note: CallNote): CallNote {
  const { isUndoing, ...rest } = note;
  return isUndoing ? { ...rest, undoSetback: { code: "OUTCOME_UNKNOWN", ran: true } } : note;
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

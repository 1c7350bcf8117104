// Undoes a turn's calls after one prompt, which goes to whoever answers the page's other prompts.
import type { Actor } from "xstate";
import {
  type UndoAllEffect,
  type UndoAllEvent,
  undoAllMachine,
} from "../../../machines/undoAll.js";
import {
  createChart,
  type Effects,
  type Entry,
  type Host,
  hostOf,
  isInDoubt,
  isUndone,
  messageOf,
  offeredUndo,
  soon,
  summaryOfUndone,
  UNDO_CALL,
} from "../../core/host.js";
import type { ConfirmRequest, Executor, FieldMoves, UndoneCall } from "../../core/index.js";
import { clickedCalls } from "../../react/prompt/clickedCalls.js";
import type { CallNotes } from "../callNotes.js";
import { firstSentence } from "../title.js";
import type { TurnSummary } from "./types.js";

type Standing = TurnSummary["standing"][number];

interface Run {
  readonly executor: Executor;
  readonly notes: CallNotes;
  readonly id: string;
  /** Last first. A call has an entry if it can be undone. */
  readonly calls: readonly [Standing, Entry | undefined][];
  /** The writes that may yet take effect. The prompt names them, and nothing is done about them. */
  readonly open: readonly Standing[];
  readonly current: () => Entry;
  readonly send: (type: UndoAllEvent["type"]) => void;
}

const CALLER = "assistant";

let runs = 0;

const effects: Effects<UndoAllEffect, [Run, Host]> = {
  ask,
  closePrompt: ["ask"],
  noteKept: ({ calls, notes }) =>
    calls.forEach(([call, entry]) => entry ?? notes.keep(call.toolCallId)),
  undoNext,
  cancelUndo: ["undoNext"],
};

/** The entry of a call that can still be undone. A call from before a reload has none. */
export function undoableEntry(executor: Executor, { undo }: Standing): Entry | undefined {
  const call = executor.calls().find(({ callId, caller }) => callId === undo && caller === CALLER);
  const entry = call && hostOf(executor).entryOf(call);
  const undoable = entry && offeredUndo(entry);
  return undoable && !isUndone(undoable) ? entry : undefined;
}

/** It starts nothing if none of the calls can be undone. */
export function startUndoAll(
  executor: Executor,
  notes: CallNotes,
  { standing, unknown }: TurnSummary,
): Actor<typeof undoAllMachine> | undefined {
  const host = hostOf(executor);
  const calls = standing.map((call): Run["calls"][number] => [call, undoableEntry(executor, call)]);
  const entries = calls.flatMap(([, entry]) => entry ?? []);
  if (entries.length === 0) return undefined;
  const id = `undo-all-${++runs}`;
  const input = { count: entries.length, timeouts: host.page.timeouts };
  const chart = createChart(undoAllMachine, effects, host, { name: id, input });
  const current = (): Entry => entries[chart.actor.getSnapshot().context.index] as Entry;
  const send: Run["send"] = (type) => chart.send({ type });
  const open = unknown
    .filter(
      ({ toolCallId, isUndo }) => !isUndo && !standing.some((it) => it.toolCallId === toolCallId),
    )
    .map((call) => ({ ...call, changes: [], unlisted: 0 }));
  chart.start([{ executor, notes, id, calls, open, current, send }, host], {
    onThrow: () => send("stop"),
  });
  return chart.actor;
}

function ask(run: Run, { page, reportOnce }: Host): () => void {
  const closing = new AbortController();
  const { signal } = closing;
  function onImpossible(why: string): void {
    reportOnce(`"Undo all" undid nothing: ${why}.`);
    run.send("declined");
  }
  // After the chart has published the state, so that a handler which answers at once finds it.
  soon(() => {
    if (signal.aborted) return;
    try {
      page.prompts.ask({ request: requestOf(run, signal), change: () => undefined, onImpossible });
    } catch (thrown) {
      onImpossible(`a summary could not be read (${messageOf(thrown)})`);
    }
  });
  return () => {
    page.prompts.close(signal);
    closing.abort();
  };
}

function requestOf(run: Run, signal: AbortSignal): ConfirmRequest {
  const undoesAll = [
    ...run.calls.map(([call, entry]) => listed(call, entry)),
    ...run.open.map((call) => listed(call, undefined)),
  ];
  const lines = undoesAll.map(({ summary, changes, canUndo }) => {
    const names = changes.slice(0, 3).map(({ id, label = id }) => label);
    const about = names.length > 0 ? ` (${names.join(", ")}${changes[3] ? ", …" : ""})` : "";
    return `${canUndo ? "Undo" : "Cannot be undone"}: ${summary}${about}`;
  });
  const isDanger = run.calls.some(
    ([, entry]) => entry && offeredUndo(entry)?.owner.declared.kind === "danger",
  );
  return {
    callId: run.id,
    caller: CALLER,
    action: {
      id: UNDO_CALL,
      description: "Undo the calls of one turn.",
      kind: isDanger ? "danger" : "write",
    },
    args: {},
    inputSchema: { type: "object", properties: {} },
    sensitive: [],
    undoesAll,
    summary: lines.join("\n"),
    summarize: async () => lines.join("\n"),
    preview: async () => undefined,
    canRemember: false,
    signal,
    approve: () => run.send("approved"),
    decline: () => signal.aborted || run.send("declined"),
  };
}

function listed(call: Standing, entry: Entry | undefined): UndoneCall {
  const { action, description, record, label, changes } = call;
  const undoable = entry && offeredUndo(entry);
  // An undo puts back only the call's own fields, whatever else was seen to change with them.
  const own = undoable?.change?.own;
  const reversed = (values: FieldMoves): FieldMoves =>
    Object.fromEntries(
      Object.entries(values)
        .filter(([field]) => undoable && (own?.includes(field) ?? true))
        .map(([field, [from, to]]) => [field, [to, from]]),
    );
  const called = record === undefined ? [] : [{ id: record, ...(label && { label }), values: {} }];
  return {
    action,
    summary: (undoable && summaryOfUndone(undoable)) ?? firstSentence(action, description),
    changes: (changes.length > 0 ? changes : called).map((change) => ({
      id: change.id,
      ...(change.label !== undefined && { label: change.label }),
      values: reversed(change.values),
    })),
    ...(call.unlisted > 0 && { unlisted: call.unlisted }),
    canUndo: undoable !== undefined,
  };
}

function undoNext({ executor, id, current, send }: Run, { page, entryOf }: Host): () => void {
  let undoing: Entry | undefined;
  const entry = current();
  const callId = `${id}/${entry.info.callId}`;
  const stopping = new AbortController();

  /** The one prompt stands in for the undo's own, unless that has something more to tell. */
  function approve(request: ConfirmRequest): boolean {
    const undoable = offeredUndo(entry);
    const isOurs = request.callId === callId && request.caller === CALLER;
    const hasNews = request.unsaved ?? request.repeats ?? (!undoable || isInDoubt(undoable));
    if (isOurs && !hasNews) request.approve();
    else if (isOurs && undoing) undoing.priorApproval = undefined;
    return isOurs && !hasNews;
  }

  soon(() => {
    // The undos before this one may have pushed its call out of the history.
    page.history.recall(entry);
    const uncover = page.prompts.cover(approve);
    const options = { callId, caller: CALLER, signal: stopping.signal };
    void executor.undo(entry.info.callId, options).then(() => {
      uncover();
      send("undo.ended");
    });
    const started = executor.calls().findLast((call) => call.callId === callId);
    if (started) clickedCalls.add(started.actor);
    undoing = started && entryOf(started);
    if (undoing) undoing.priorApproval = "undoAll";
  });
  return () => stopping.abort();
}

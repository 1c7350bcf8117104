import { errorOf } from "../../../machines/call.setup.js";
import {
  MAX_UNANSWERED,
  type RowsEffect,
  type RowsEvent,
  rowsMachine,
} from "../../../machines/rows.js";
import type { RunContext } from "../actions/declaration.js";
import type { RecordInfo } from "../actions/listing.types.js";
import type { Location } from "../actions/locate.js";
import { RECORD_CHANGED } from "../approval/shown.js";
import type { Call, Report, Rows, ValidCall } from "../call/call.js";
import { createProgress } from "../call/progress.js";
import { type CleanUp, createChart, type Effects } from "../chart.js";
import { createHistory, type History } from "../history/history.js";
import { sameJson } from "../json/compare.js";
import { listSome } from "../json/text.js";
import { isUnknown } from "../outcome/late.js";
import { followLateRows } from "../outcome/lateRows.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { type Batch, createBatch } from "../resources/batch.js";
import { calledRecord } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import { callChild } from "./child.js";
import { argsOfRow } from "./many.js";
import { createPace, type Pace } from "./pace.js";
import { failRow, reportOf } from "./standing.js";

interface RowsRun {
  readonly call: ValidCall;
  readonly runtime: Runtime;
  readonly rows: Rows;
  readonly ids: readonly string[];
  /** The rows as the person approved them, if they were asked. */
  readonly approved: readonly (RecordInfo | undefined)[];
  readonly history: History;
  readonly batch: Batch;
  readonly pace: Pace;
  readonly progress: RunContext["progress"];
  /** Stops each row that is still live. */
  readonly stops: Set<CleanUp>;
  readonly index: () => number;
  readonly send: (event: RowsEvent) => void;
}

const effects: Effects<RowsEffect, [RowsRun]> = {
  callRow,
  pause: ({ pace, send }) => pace.pause(() => send({ type: "page.served" })),
  resume: ["pause"],
  cancelRows: ({ stops }) => stops.forEach((stop) => stop()),
  sendBatch: ({ batch }) => batch.send(),
  // Only an outcome takes long enough to let later calls go ahead of the last checks.
  reportWaiting({ call, stops, rows }) {
    const hasOutcome = [...rows.calls.values()].some(
      ({ info }) => info.actor.getSnapshot().context.hasOutcome,
    );
    if (stops.size > 0 && hasOutcome) call.send({ type: "rows.pending" });
  },
};

/** Starts the actor that calls each row. The returned function stops it. */
export function runRows(call: ValidCall, runtime: Runtime): CleanUp {
  const rows = call.held.rows as Rows;
  const ids = [...rows.open];
  const { timeouts, approved } = call.facts();
  const chart = createChart(rowsMachine, effects, runtime, {
    name: `${call.actionId} rows (${call.callId})`,
    input: { count: ids.length, maxListed: runtime.limits.many, timeouts },
    parent: call.actor,
  });
  const run: RowsRun = {
    call,
    runtime,
    rows,
    ids,
    approved: approved ? ids.map((id) => calledRecord(runtime, call.held, id)) : [],
    history: createHistory(Infinity, runtime.now, runtime.report),
    batch: createBatch(call, ids, runtime.now, () => chart.send({ type: "batch.sent" })),
    pace: createPace(runtime),
    progress: createProgress(call, runtime),
    stops: new Set(),
    index: () => chart.actor.getSnapshot().context.index,
    send: chart.send,
  };

  followLateRows(call, rows, run.history, runtime);
  run.progress(0, ids.length);
  chart.start([run], {
    onEnd() {
      run.batch.close();
      run.pace.reset();
      call.send(conclude(run));
    },
  });
  return () => chart.send({ type: "stop" });
}

function callRow(run: RowsRun): void {
  const { call, runtime, rows, ids, batch, pace, stops, send } = run;
  const index = run.index();
  const id = ids[index] as string;
  const tell = (type: "row.waiting" | "row.asked" | "row.ended"): void =>
    send({ type, index, isBusy: pace.isBusy() });
  const row = {
    name: id,
    actionId: call.actionId,
    args: {},
    history: run.history,
    undoes: call.undoes,
    row: { server: batch.forRow(index, () => tell("row.asked")) },
    locate: (child: Call) => locateRow(run, index, child),
  };
  const stop = callChild(call, row, ({ actor, entry, facts }) => {
    rows.calls.set(id, entry);
    const watch = actor.subscribe((snapshot) => {
      const { isUnanswered, isOutcomePending } = snapshot.context;
      if (snapshot.matches({ diff: "awaitingOutcome" })) tell("row.waiting");
      if (!isUnanswered) return;
      // At once, since a row that has timed out may wait for its record long after its turn.
      watch.unsubscribe();
      send({ type: "server.silent", index, isOutcomePending });
    });
    void entry.receipt.then((receipt) => {
      const { error, ran } = receipt;
      const { cause: reason, appReason, isUnanswered } = facts();
      if (error) {
        const isStopped = error.code === "CANCELLED";
        const status = isUnknown(receipt) ? "unknown" : isStopped ? "notSent" : "failed";
        failRow(call, runtime, id, { ...error, status, reason, appReason });
      }
      if (ran !== false && !isUnanswered) send({ type: "server.answered" });
      stops.delete(stop);
      run.progress(rows.calls.size - stops.size, ids.length);
      tell("row.ended");
    });
  });
  stops.add(stop);
}

/** An approval is for the row as the person saw it. That includes that it matched the call's filter. */
function locateRow(run: RowsRun, index: number, child: Call): Location {
  const { call, runtime, rows, ids, approved } = run;
  const id = ids[index] as string;
  const location = rows.locate(id, child.entry);
  const isGone = location.refusal && !location.owner;
  const now = approved[index] && !isGone && calledRecord(runtime, call.held, id);
  if (now && !sameJson(now, approved[index]))
    return { refusal: { type: "lookup.stale", detail: RECORD_CHANGED } };
  return location.refusal ? location : { args: argsOfRow(call, id), ...location };
}

function conclude({ call, runtime, rows }: RowsRun): Report {
  const facts = call.facts();
  const notSent = facts.error
    ? errorOf("CANCELLED", { ...facts, ran: false })
    : ({
        code: "CANCELLED",
        message: `Never sent, because ${MAX_UNANSWERED} rows in a row got no answer.`,
      } as const);
  for (const id of rows.open)
    if (!rows.calls.has(id)) failRow(call, runtime, id, { ...notSent, status: "notSent" });
  passOnWarnings(call, rows);
  return reportOf("rows.done", rows);
}

/** Rows tend to share a warning, so each text is passed on once. */
function passOnWarnings(call: ValidCall, { calls }: Rows): void {
  const rowsOf = new Map<string, string[]>();
  for (const [id, { info }] of calls) {
    for (const warning of info.receipt?.warnings ?? [])
      getOrCreate(rowsOf, warning, () => []).push(`"${id}"`);
  }
  for (const [warning, ids] of rowsOf)
    call.send({ type: "warning", detail: `Row ${listSome(ids, 1)}: ${warning}` });
}

import { errorOf } from "../../../machines/call.setup.js";
import { type RowsEffect, type RowsEvent, rowsMachine } from "../../../machines/rows.js";
import type { Location } from "../actions/locate.js";
import type { Call, Report, Rows, ValidCall } from "../call/call.js";
import { type CleanUp, createChart, type Effects } from "../chart.js";
import { createHistory, type History } from "../history/history.js";
import { followLateRows } from "../outcome/lateRows.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { type Batch, createBatch } from "../resources/batch.js";
import { hasChangedSinceMark } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import { callChild } from "./child.js";
import { argsOfRow, failRow, reportOf } from "./many.js";

interface RowsRun {
  readonly call: ValidCall;
  readonly rows: Rows;
  readonly ids: readonly string[];
  readonly history: History;
  readonly batch: Batch;
  /** Stops each row that is still live. */
  readonly stops: Set<CleanUp>;
  readonly index: () => number;
  readonly send: (event: RowsEvent) => void;
}

const effects: Effects<RowsEffect, [RowsRun]> = {
  callRow,
  cancelRows: ({ stops }) => stops.forEach((stop) => stop()),
  sendBatch: ({ batch, ids, index }) => batch.send(ids.slice(index() + 1)),
  // Only an outcome takes long enough to let later calls go ahead of the last checks.
  reportWaiting({ call, stops }) {
    if (stops.size > 0 && call.facts().hasOutcome) call.send({ type: "rows.pending" });
  },
};

/** Starts the actor that calls each row. The returned function stops it. */
export function runRows(call: ValidCall, runtime: Runtime): CleanUp {
  const rows = call.held.rows as Rows;
  const ids = [...rows.open];
  const chart = createChart(rowsMachine, effects, runtime, {
    name: `${call.actionId} rows (${call.callId})`,
    input: { count: ids.length, timeouts: call.facts().timeouts },
    parent: call.actor,
  });
  const run: RowsRun = {
    call,
    rows,
    ids,
    history: createHistory(Infinity, runtime.now, runtime.report),
    batch: createBatch(call),
    stops: new Set(),
    index: () => chart.actor.getSnapshot().context.index,
    send: chart.send,
  };

  followLateRows(call, rows, run.history, runtime);
  chart.start([run], {
    onEnd() {
      run.batch.close();
      call.send((rows.report = conclude(run)));
    },
  });
  return () => chart.send({ type: "stop" });
}

/** The rows may have ended while the chart was comparing the page, and not listening. */
export function awaitRows({ held, send }: Call): void {
  if (held.rows?.report) send(held.rows.report);
}

function callRow({ call, rows, ids, history, batch, stops, index: current, send }: RowsRun): void {
  const index = current();
  const id = ids[index] as string;
  const row = {
    name: id,
    actionId: call.actionId,
    args: {},
    history,
    undoes: call.undoes,
    row: { server: batch.forRow(id, () => send({ type: "row.asked", index })) },
    locate: (child: Call) => locateRow(call, rows, id, child),
  };
  const stop = callChild(call, row, ({ actor, entry }) => {
    rows.calls.set(id, entry);
    actor.subscribe((snapshot) => {
      if (snapshot.matches({ diff: "awaitingOutcome" })) send({ type: "row.waiting", index });
    });
    void entry.receipt.then(({ error }) => {
      if (error) failRow(rows, id, error);
      stops.delete(stop);
      send({ type: "row.ended", index });
    });
  });
  stops.add(stop);
}

/** An approval is for the row as the person saw it, and the server may have changed it since. */
function locateRow(call: ValidCall, rows: Rows, id: string, child: Call): Location {
  if (call.facts().approved && hasChangedSinceMark(call, id)) {
    const detail = "The record changed after the person saw it";
    return { refusal: { type: "lookup.stale", detail } };
  }
  const location = rows.locate(id, child.entry);
  return location.refusal ? location : { args: argsOfRow(call, id), ...location };
}

function conclude({ call, rows }: RowsRun): Report {
  const notStarted = errorOf("CANCELLED", { ...call.facts(), ran: false });
  for (const id of rows.open) if (!rows.calls.has(id)) failRow(rows, id, notStarted);
  passOnWarnings(call, rows);
  return reportOf("rows.done", rows);
}

/** Rows tend to share a warning, so each text is passed on once. */
function passOnWarnings(call: ValidCall, { calls }: Rows): void {
  const rowsOf = new Map<string, string[]>();
  for (const [id, { info }] of calls) {
    for (const warning of info.receipt?.warnings ?? [])
      getOrCreate(rowsOf, warning, () => []).push(id);
  }
  for (const [warning, [first, ...others]] of rowsOf) {
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    call.send({ type: "warning", detail: `Row "${first}"${more}: ${warning}` });
  }
}

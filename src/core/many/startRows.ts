import { createActor } from "xstate";
import { errorOf } from "../../../machines/call.setup.js";
import { type RowsEffect, type RowsEvent, rowsMachine } from "../../../machines/rows.js";
import type { LocateRow } from "../actions/locate.js";
import { soon } from "../attempt.js";
import type { Report, Rows, StartStep, ValidCall } from "../call/call.js";
import { type CleanUp, deferEffects, type Effects, runEffects } from "../call/runner.js";
import { createHistory, type Entry } from "../history/history.js";
import { sameJson } from "../json/compare.js";
import type { Runtime } from "../runtime.js";
import { type Batch, createBatch } from "./batch.js";
import { followLateRows } from "./lateRows.js";
import { argsOfRow, failRow, reportOf } from "./results.js";
import { passOnWarnings } from "./warnings.js";

interface RowsRun {
  readonly call: ValidCall;
  readonly rows: Rows;
  readonly ids: readonly string[];
  /** The executor's runtime, with a history for these rows alone. */
  readonly runtime: Runtime;
  readonly startStep: StartStep;
  readonly batch: Batch;
  /** Stops each row that is still live. */
  readonly stops: Set<AbortController>;
  readonly index: () => number;
  readonly send: (event: RowsEvent) => void;
}

const effects: Effects<RowsEffect, [RowsRun]> = {
  callRow,
  cancelRows: ({ stops }) => stops.forEach((stop) => stop.abort()),
  sendBatch: ({ batch, ids, index }) => batch.send(ids.slice(index() + 1)),
  // Only an outcome takes long enough to let later calls go ahead of the last checks.
  reportWaiting({ call, stops }) {
    if (stops.size > 0 && call.facts().hasOutcome) call.send({ type: "rows.pending" });
  },
};

let machine: typeof rowsMachine | undefined;

/** Starts the actor that calls each row. The returned function stops it. */
export function startRows(call: ValidCall, executor: Runtime, startStep: StartStep): CleanUp {
  const { held } = call;
  const rows = held.rows as Rows;
  const ids = [...rows.open];
  const history = createHistory(Infinity, executor.now, executor.report);
  const runtime = Object.assign(Object.create(executor) as Runtime, {
    history,
    inspection: undefined,
  });
  const name = `${call.actionId} rows (${call.callId})`;
  const actor = createActor((machine ??= rowsMachine.provide({ actions: deferEffects(effects) })), {
    id: name,
    input: { count: ids.length, timeouts: call.facts().timeouts },
    clock: runtime.clock,
    ...(executor.inspection && { inspect: executor.inspection(name, call.actor) }),
  });
  const send = (event: RowsEvent): void => {
    if (actor.getSnapshot().status === "active") actor.send(event);
  };
  const index = (): number => actor.getSnapshot().context.index;
  const run: RowsRun = {
    call,
    rows,
    ids,
    runtime,
    startStep,
    batch: createBatch(call),
    stops: new Set(),
    index,
    send,
  };

  runEffects(actor, effects, [run], runtime.report);
  actor.subscribe({ complete: run.batch.close });
  held.outcome = new Promise((resolve) =>
    actor.subscribe({ complete: () => resolve(conclude(run)) }),
  );
  void held.outcome.then((report) => report && call.send(report));
  followLateRows(call, rows, history, executor);
  actor.start();
  return () => send({ type: "stop" });
}

function callRow({
  call,
  rows,
  ids,
  runtime,
  startStep,
  batch,
  stops,
  index: current,
  send,
}: RowsRun): void {
  const index = current();
  const id = ids[index] as string;
  const stop = new AbortController();
  stops.add(stop);

  function ask(): Promise<void> {
    const fetched = batch.add(id);
    send({ type: "row.asked", index });
    return fetched;
  }

  async function start(): Promise<void> {
    const row = {
      id,
      args: argsOfRow(call, id),
      locate: locateRow(call, rows),
      server: call.held.server?.forRow(id, ask),
    };
    const origin = { flow: call, callId: `${call.callId}/${id}`, row, runtime };
    const ended = startStep(
      call.actionId,
      {},
      { caller: call.caller, signal: stop.signal },
      origin,
    );
    const info = runtime.history.list().at(-1) as Entry["info"];
    rows.calls.set(id, runtime.history.entryOf(info) as Entry);
    info.actor.subscribe((snapshot) => {
      if (snapshot.matches({ diff: "awaitingOutcome" })) send({ type: "row.waiting", index });
    });
    const { error } = await ended;
    if (error) failRow(rows, id, error);
    stops.delete(stop);
    send({ type: "row.ended", index });
  }

  // Not within the chart's own transition: a stop would wait in its mailbox until the row had run.
  soon(() => void start());
}

/** An approval is for the row as the person saw it, and the server may have changed it since. */
function locateRow({ held: { approval, server } }: ValidCall, rows: Rows): LocateRow {
  return (id, attempt) => {
    const now = server?.get(id);
    if (!approval || !now || sameJson(now.fields, server?.before(id)?.fields))
      return rows.locate(id, attempt);
    return {
      refusal: { type: "lookup.stale", detail: "The record changed after the person saw it" },
    };
  };
}

function conclude({ call, rows }: RowsRun): Report {
  const notStarted = errorOf("CANCELLED", { ...call.facts(), ran: false });
  for (const id of rows.open) if (!rows.calls.has(id)) failRow(rows, id, notStarted);
  passOnWarnings(call, rows);
  return reportOf("rows.done", rows);
}

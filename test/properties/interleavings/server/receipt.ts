import { TIMEOUTS } from "./scenario.ts";
import { undoSuccessFaults } from "./undo.ts";

/** A receipt tells what the app and the server saw. Gives the ways in which this call's does not. */
export function* receiptFaults(call, world) {
  const { receipt, declared, jobs, original } = call;
  const didRun = receipt.ok || receipt.ran;
  // A flow has run once it has begun a step.
  if (jobs.size > 0 ? !didRun : didRun && !declared.steps) yield "misreports `ran`";
  yield* changeFaults(call, world);
  if (receipt.ok && call.isStopped) yield "succeeded after a stop";
  if (original) return yield* receipt.ok ? undoSuccessFaults(call, world) : [];

  if (receipt.ok) for (const row of call.rows) yield* successFaults(call, row);
  if (declared.many) yield* rowFaults(call, world);
  else if (!declared.steps) yield* singleFaults(call, world);
}

function* successFaults({ jobs, worker }, row) {
  const job = jobs.get(row);
  if (!job?.hasReturned) return yield `succeeded on ${row}, though its run had not`;
  if (worker.expects && !job.wasSeenToHold) yield `succeeded on ${row} on no true check`;
  if (worker.hasOutcome && !job.answer?.isAccepted) {
    yield `succeeded on ${row}, though the server had not accepted`;
  }
}

function* failureFaults(job, code, { now, setup }) {
  if (code === "OUTCOME_FAILED" && job?.answer?.isAccepted !== false) {
    yield "reports a rejection that the server did not send";
  }
  // With a resource, it is also the code for rows that could not be read after the run.
  if (code === "OUTCOME_UNKNOWN" && !setup.hasResource) {
    if (!(now() >= job?.endTime + TIMEOUTS.outcome)) yield "gave up on its outcome too soon";
  }
}

function* singleFaults(call, world) {
  const { receipt, declared, callId, jobs, rows } = call;
  if (receipt.action.record !== undefined && receipt.action.record !== rows[0]) {
    yield "names another row";
  }
  if (!receipt.ok) return yield* failureFaults(jobs.get(rows[0]), receipt.error.code, world);
  // An answer alone does not confirm a change that the server's row does not show.
  const isUnproven = world.setup.hasResource && !declared.expects && !receipt.changed.observed;
  if (receipt.outcome !== (declared.hasOutcome && !isUnproven ? "confirmed" : undefined)) {
    yield "misreports `outcome`";
  }
  if (receipt.undo && receipt.undo !== (declared.undo && callId)) yield "misreports `undo`";
}

function* rowFaults(call, world) {
  const { receipt, rows, jobs } = call;
  if (!receipt.rows) return yield* receipt.ok || jobs.size > 0 ? ["has no `rows`"] : [];
  const { ok, failed } = receipt.rows;
  const succeeded = rows.filter((row) => !failed.some(({ id }) => id === row));
  if (ok !== succeeded.length || ok + failed.length !== rows.length) yield "miscounts its rows";
  if (receipt.ok && failed.length > 0) yield "succeeded, though a row failed";
  for (const row of succeeded) yield* successFaults(call, row);
  for (const { id, code } of failed) yield* failureFaults(jobs.get(id), code, world);
}

function* changeFaults(call, { truth, shown }) {
  const { receipt, beganAt, jobs, declared, worker, original } = call;
  const { added = [], removed = [], updated = [] } = receipt.changed?.records ?? {};
  // The executor has only the page's copy for other rows, for a flow, while an outcome is open, and
  // when it says so.
  const isUnread = receipt.warnings?.some((warning) => warning.includes("shows only the page"));
  const isFetched = (id) => jobs.has(id) && !worker.hasOutcome && !declared.steps && !isUnread;
  const isShownBy = (id, test) =>
    (isFetched(id) ? [truth] : [truth, shown]).some((ledger) =>
      test(ledger.versionsOf(id, beganAt)),
    );
  for (const { id } of removed) {
    if (!isShownBy(id, (versions) => versions.slice(1).includes(undefined))) {
      yield `reports the removal of ${id}, which was not removed`;
    }
  }
  for (const { id } of [...added, ...updated]) {
    if (!isShownBy(id, (versions) => versions.length > 1)) {
      yield `reports a change of ${id}, which did not change`;
    }
  }

  // The converse, where the call's own change is the only one.
  const [job] = jobs.values();
  if (!receipt.ok || original || call.rows.length > 1 || !worker.expects || !job) return;
  const [before, after, ...later] = truth.versionsOf(job.row, beganAt);
  const isOnlyChange = before !== job.wanted && after === job.wanted && later.length === 0;
  if (!isOnlyChange || job.previous !== before || receipt.changed.records?.viewChanged) return;
  const isListed = (worker.removes ? removed : updated).some(({ id }) => id === job.row);
  if (!isListed) yield "does not report its own change";
  if (declared.undo && !receipt.undo) yield "offers no undo of its own change";
}

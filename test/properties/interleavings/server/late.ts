import { undoSuccessFaults } from "./undo.ts";

const UNKNOWN = ["OUTCOME_UNKNOWN", "EXECUTION_TIMEOUT", "CANCELLED"];

/** The rows of a call that ran, and ended without learning what came of it. */
function unknownRows({ receipt, rows, jobs }) {
  const codeOf = (row) =>
    (receipt.rows?.failed.find(({ id }) => id === row) ?? receipt.error)?.code;
  // A check that failed while the outcome was pending has not had the last word.
  const wasEarly = (row) => codeOf(row) === "EXPECTATION_FAILED" && jobs.get(row).wasAsked;
  return rows.filter((row) => jobs.has(row) && (UNKNOWN.includes(codeOf(row)) || wasEarly(row)));
}

/** What became of a job, and when that was known. `undefined` while it is still open. */
function resultOf(job) {
  if (!job?.endedAt) return undefined;
  const { worker, original } = job.call;
  if (!job.hasReturned || !worker.hasOutcome || original) {
    return { ok: job.hasReturned, at: job.endedAt };
  }
  return job.answer && { ok: job.answer.isAccepted, at: job.answer.at };
}

/** Whether, since a row's run, the page has come to show it as it was before, or at all after its removal. */
function wentBack(job, { shown }) {
  if (!job?.endedAt) return false;
  const before = shown.versionsOf(job.row, job.call.beganAt, job.endedAt);
  return shown
    .versionsOf(job.row, job.startedAt)
    .slice(1)
    .some((version) => before.includes(version) || (job.call.worker.removes && version));
}

/** Whether the page may have taken back a change of the call, which makes for one result after another. */
export function wasTakenBack({ jobs }, world) {
  return [...jobs.values()].some((job) => wentBack(job, world));
}

/** A late result says what happened. Gives the ways in which this call's does not. */
export function* lateFaults(call, world) {
  const { receipt, late, rows, worker, original, declared } = call;
  if (!receipt) return yield "has a late result before its receipt";
  // A flow passes on the late result of its step.
  const wasOpen = declared.steps ? !receipt.ok : unknownRows(call).length > 0;
  if (!wasOpen) {
    if (!wasTakenBack(call, world)) yield "has a late result, though its outcome was known";
    return;
  }
  const jobs = rows.map((row) => call.jobs.get(row));
  const isAccepted = jobs.every((job) => resultOf(job)?.ok);
  if (original) {
    if (late.ok) yield* undoSuccessFaults(call, world);
  } else if (late.ok) {
    const isSeen = !worker.expects || jobs.every((job) => job?.wasSeenToHold);
    if (!isAccepted || !isSeen) yield "has a false late success";
  } else if (rows.length === 1) {
    if (!resultOf(jobs[0])) yield "has a late failure before its answer";
    if (isAccepted && !worker.expects && hasLasted(jobs[0], world))
      yield "has a false late failure";
  }
}

/** Without an expectation, an accepted run still has to have changed its row. */
function hasLasted(job, { truth }) {
  const before = truth.versionsOf(job.row, job.call.beganAt, job.startedAt);
  const since = truth.versionsOf(job.row, resultOf(job).at);
  return !before.includes(job.wanted) && since.every((version) => version === job.wanted);
}

/** Once everything has answered: whether an answer came after the receipt, and was not reported. */
export function lacksLateResult(call) {
  const { receipt, late, jobs, declared, worker, original, endedAt, hinderedAt } = call;
  if (late || !receipt || declared.steps) return false;
  return unknownRows(call).some((row) => {
    const result = resultOf(jobs.get(row));
    // If the server cannot be read for the check, the outcome stays unknown.
    const isUnread = result?.ok && (worker.expects || original) && hinderedAt > result.at;
    return result?.at > endedAt && !isUnread;
  });
}

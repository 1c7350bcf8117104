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

/** A late result says what happened. Gives the ways in which this call's does not. */
export function* lateFaults(call, world) {
  const { receipt, late, rows, worker, original } = call;
  if (!receipt || unknownRows(call).length === 0) {
    return yield "has a late result, though its outcome was known";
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
    if (isAccepted && !worker.expects) yield "has a false late failure";
  }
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

const overlap = (some, others) => some.some((it) => others.includes(it));

/** Whether the original's receipt says that it changed this row. */
function hasChanged({ call, row, works, previous, wanted }) {
  // The diff of a `many` call spans all its rows, so it may hold what others did to one meanwhile.
  if (call.declared.many && (!works || previous === wanted)) return false;
  const { added = [], removed = [], updated = [] } = call.receipt?.changed?.records ?? {};
  return [...added, ...removed, ...updated].some(({ id }) => id === row);
}

function isLeft(undone) {
  const { receipt } = undone.call;
  const hasFailed = receipt.rows.failed.some(({ id }) => id === undone.row);
  return !hasFailed && hasChanged(undone) && !undone.undoAttempts?.some((it) => it.hasReturned);
}

/** Gives the reasons why this undo should not have run. */
export function* undoRunFaults({ call, row }, undone, { truth }) {
  const { receipt, late, endedAt } = undone.call;
  if (!receipt?.undo && !late?.undo) return yield "undid a call that offered no undo";
  for (const earlier of undone.undoAttempts ?? []) {
    if (earlier.call.receipt?.ok) yield `undid what ${earlier.call.callId} had undone`;
    if (!earlier.endedAt) yield `ran beside the unsettled undo of ${earlier.call.callId}`;
  }
  const left = truth.versionsOf(row, undone.startedAt, endedAt);
  const found = truth.versionsOf(row, call.lookedUpAt);
  if (hasChanged(undone) && !overlap(left, found)) yield "ran, though the row has changed since";
}

/** An undo has succeeded only if its rows have been as they were before the original. */
export function* undoSuccessFaults({ original, jobs }, { truth }) {
  for (const [row, undone] of original.jobs) {
    const attempt = jobs.get(row);
    // Of many rows, an undo takes those that the call changed and that are not undone yet.
    if (!attempt && original.declared.many && !isLeft(undone)) continue;
    if (!attempt?.hasReturned) return yield `succeeded on ${row}, though its run had not`;
    const before = truth.versionsOf(row, original.beganAt, undone.endedAt);
    const isJudged = hasChanged(undone) || original.worker.undo === "checked";
    if (isJudged && !overlap(before, truth.versionsOf(row, attempt.startedAt))) {
      yield `succeeded, though ${row} is not as it was`;
    }
  }
}

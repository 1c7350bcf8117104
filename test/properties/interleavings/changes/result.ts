// The promise that a receipt or a late result says what became of the app's rows.
import { EXPOSED, FIELDS } from "./scenario.ts";

const DEFINITE = ["EXPECTATION_FAILED", "OUTCOME_FAILED", "EXECUTION_FAILED"];

const isWarned = ({ warnings = [] }) => warnings.some((it) => it.includes("has other values"));

/** Gives the ways in which this receipt or late result is false. */
export function* resultFaults(call, result, world) {
  const isLate = result !== call.receipt;
  const failures = result.rows?.failed;
  for (const job of call.jobs.values()) {
    const error = failures ? failures.find(({ id }) => id === job.row) : result.error;
    // A late result of many rows speaks for each of them only if it is a success.
    const isOk = isLate || !failures ? result.ok : !error;
    const hasFailed = isLate ? !isOk && !call.declared.many : DEFINITE.includes(error?.code);
    job.isOk ||= isOk;
    if (isOk) yield* successFaults(job, isLate || isWarned(result), world);
    if (hasFailed && isPlainlyDone(job, world)) yield `failed on ${job.row}, though it was done`;
    if (isOk && !isLate && !job.undone) yield* reportFaults(job, result, world);
  }
  if (!call.original) return;
  if (result.ok) yield* missedRows(call, world);
  else if (!isLate) yield* refusalFaults(call, world);
}

/** Whether a state of the row is what this job was to bring about. */
function goalOf({ call, values, undone, seenAt }, { store }) {
  const { does } = call.declared;
  if (does === (undone ? "create" : "delete")) return (item) => !item;
  if (!undone) return (item) => item && Object.keys(values).every((f) => item[f] === values[f]);
  const olds = store.statesOf(undone.row, undone.seenAt, undone.wroteAt - 1 || seenAt);
  if (does === "delete") {
    const isLike = (item, old) =>
      EXPOSED.every((f) => item[f] === old[f]) && (!old.secret || item.secret);
    return (item) => item && olds.some((old) => old && isLike(item, old));
  }
  const own = Object.keys(undone.values);
  const isBack = (item, f) =>
    undone.write?.from[f] === undone.values[f] || olds.some((old) => old?.[f] === item[f]);
  return (item) => item && own.every((f) => isBack(item, f));
}

const isVerified = ({ call, undone }) =>
  call.declared.check === "declared" ||
  (call.declared.check === "expect" && (undone || call.declared.does !== "create"));

/** A check on the server's own row counts for more than a failed outcome, whoever made it pass. */
function hasComeToPass(job, world) {
  const { row, seenAt, undone, call } = job;
  if (world.setup.home === "page" || undone || !call.declared.hasOutcome) return false;
  const [first, ...later] = world.store.statesOf(row, seenAt).map(goalOf(job, world));
  return isVerified(job) && !first && later.some(Boolean);
}

/** A restored row may have other values if the receipt warns of that. A late result has no warnings. */
function* successFaults(job, mayDiffer, world) {
  const { row, write, acceptedAt, seenAt, undone, call } = job;
  if (!acceptedAt && hasComeToPass(job, world)) return;
  if (!acceptedAt) return yield `succeeded on ${row}, though its change was not accepted`;
  const since = world.setup.home === "page" ? seenAt : acceptedAt;
  const states = world.store.statesOf(write?.id ?? row, since);
  const isRestore = undone && call.declared.does === "delete" && call.declared.check === "declared";
  const isBack = isRestore && mayDiffer && states.some((it) => it && FIELDS.every((f) => it[f]));
  if (isVerified(job) && !isBack && !states.some(goalOf(job, world))) {
    yield `succeeded on ${row}, which the app's row does not bear out`;
  }
}

/** The fields on which a job's success depends. Without `sets`, that may be any. */
function fieldsOf({ call, values, undone }) {
  const { check, does } = call.declared;
  return check === "declared" && does === "update" ? Object.keys(undone?.values ?? values) : FIELDS;
}

/** Whether nobody else has touched those fields since the job looked at them. */
function isUndisturbed(job, { store }, since = job.seenAt) {
  return store
    .changesOf(job.write?.id ?? job.row, fieldsOf(job))
    .every(({ at, by }) => at <= since || by === job || by === job.undone);
}

function isPlainlyDone(job, world) {
  const { write, acceptedAt, undone, call } = job;
  if (!write || !acceptedAt || world.sight.wasShownTooLate(write)) return false;
  // Without `sets`, whatever changed on the page while the call ran has to be put back as well.
  const isShared =
    undone &&
    call.declared.check !== "declared" &&
    world.store.writes.some(
      ({ at, id }) => id !== job.row && at > Math.min(undone.seenAt, undone.call.sentAt),
    );
  return !isShared && isUndisturbed(job, world) && goalOf(job, world)(write.to);
}

/** `values` and `undo` of a row that has succeeded. */
function* reportFaults(job, receipt, world) {
  const { row, call, write, seenAt, startedAt } = job;
  const { check, does, many } = call.declared;
  if (check !== "declared") return;
  const told = receipt.changed.records?.updated.find(({ id }) => id === row)?.values ?? {};
  for (const [field, [from, to]] of Object.entries(told)) {
    const had = (value, ...span) =>
      world.store.statesOf(row, ...span).some((it) => it?.[field] === value);
    const isSeen = field in job.values && had(from, seenAt, startedAt) && had(to, seenAt);
    if (!isSeen) yield `reports ${field} of ${row} as "${from}" to "${to}", which did not happen`;
    call.notes.add("a receipt had values");
  }

  if (!write || !isUndisturbed(job, world)) return;
  const moved = FIELDS.filter((field) => write.from?.[field] !== write.to?.[field]);
  if (moved.length > 0 && !receipt.undo) yield `offers no undo of ${row}`;
  if (moved.length === 0 && receipt.undo && !many)
    yield "offers an undo, though it changed nothing";
  const isUnread = receipt.warnings?.some((warning) => warning.includes("shows only the page"));
  // The diff of a `many` call spans all its rows, so an edit before this row's turn may cancel it out.
  const isNet = many && !isUndisturbed(job, world, call.beganAt);
  if (
    does === "update" &&
    !isUnread &&
    !isNet &&
    moved.some((field) => told[field]?.[1] !== write.to[field])
  ) {
    yield `does not report the values of ${row}`;
  }
}

/** An undo that succeeds has left out no row that the call is known to have changed. */
function* missedRows({ original, declared, beganAt }, world) {
  if (declared.check !== "declared") return;
  for (const job of original.jobs.values()) {
    const { row, write, attempts, isOk } = job;
    const olds = world.store.statesOf(row, job.seenAt, job.wroteAt - 1);
    const hasChanged = write && isOk && !olds.some(goalOf(job, world));
    if (hasChanged && attempts.length === 0 && original.endedAt < beganAt && !original.late) {
      yield `succeeded, and left ${row} as it was`;
    }
  }
}

/** An edit of another field is no reason to refuse. */
function* refusalFaults(call, world) {
  const { receipt, original, declared } = call;
  for (const { id, message } of receipt.rows?.failed ?? [receipt.error]) {
    if (!message.includes("has changed again")) continue;
    call.notes.add("an undo was refused after an edit");
    const job = original.jobs.get(id ?? [...original.jobs.keys()][0]);
    if (declared.check === "declared" && job.write && isUndisturbed(job, world)) {
      yield `was refused, though nobody had changed ${job.row} again`;
    }
  }
}

import { isDeepStrictEqual as same } from "node:util";
import { isUncommitted } from "./evidence.ts";

const didRun = (receipt) => receipt.ok || receipt.ran;

/** The promise that a receipt tells the truth. Gives the ways in which this call's breaks it. */
export function* receiptFaults(call, steps, screen, now) {
  const { receipt, runs } = call;
  if (receipt.steps) {
    const told = steps.map(({ actionId, receipt: its }) => ({
      action: actionId,
      ok: its?.ok,
      ran: its && didRun(its),
      ...(its?.args && { args: its.args }),
    }));
    if (!same(receipt.steps, told)) yield "misreports its steps";
    if (!didRun(receipt)) yield "has steps, yet says that it did not run";
  } else if (didRun(receipt) !== runs.length + steps.length > 0) {
    yield "misreports `ran`";
  }
  if (didRun(receipt) !== "changed" in receipt) yield "has `changed` and `ran` at odds";
  if (receipt.changed?.records?.removed.some(({ id }) => screen.hasRecord(id))) {
    yield "reports the removal of a record that still exists";
  }
  yield* receipt.ok ? successFaults(call, steps, screen, now) : failureFaults(call);
}

function* successFaults(call, steps, screen, now) {
  const { receipt, declared, runs } = call;
  const isDone = receipt.steps
    ? steps.length === declared.steps.length && steps.every((it) => it.receipt?.ok)
    : runs[0]?.outcome === "returned";
  if (!isDone) yield "succeeded, though its work had not";
  if (call.stopped || call.stoppedLate) yield "succeeded after a stop";
  if (call.sawCrash) yield "succeeded, though the whole tree crashed";
  if (isUncommitted(call, screen, now)) yield "succeeded before React committed its update";
  if (receipt.expect !== declared.expects) yield "misreports `expect`";
  // An app that was unmounted has no later render, and the receipt must say what it relied on.
  const isLastRender =
    call.flaw?.startsWith("an old render") &&
    call.wasCheckedWithoutProvider &&
    receipt.warnings?.some((warning) => warning.includes("its last render"));
  if (declared.expects && !call.seenToHold && !isLastRender && !isSlowAndUnmounted(call)) {
    yield `succeeded on ${call.flaw ?? "no check that returned true"}`;
  }

  // Only a check that answers at once can answer before the run.
  const heldBefore = declared.expects === "notRejected" && !declared.steps && call.checksAtOnce;
  if (heldBefore && declared.kind !== "read" && !receipt.changed.observed && !receipt.warnings) {
    yield "changed nothing and met an expectation that already held, yet has no warning";
  }
}

function* failureFaults(call) {
  const { receipt, declared, runs } = call;
  if (receipt.error.code !== "EXPECTATION_FAILED") return;
  if (call.sawCrash) yield "blames its expectation for a crash of the whole tree";
  // Such a check reads live state, so it counts even when its component has left the screen.
  const isLive = declared.expects === "stored" && runs.length > 0 && call.checksAtOnce;
  if (isLive && call.seenToHold) yield "failed, though its check turned from false to true";
}

/** A late result is a success on the same terms as a timely one. It has no warning to excuse it. */
export function* lateFaults(call, late, steps) {
  const { declared } = call;
  if (call.late) yield "was given a late result twice";
  call.late = late;
  yield* declared.steps ? lateFlowFaults(call, steps) : lateRunFaults(call);
  if (late.ok && declared.expects && !call.seenToHold && !isSlowAndUnmounted(call)) {
    yield `has a late success on ${call.flaw ?? "no check that returned true"}`;
  }
}

function* lateRunFaults({ runs: [run], late }) {
  if (!run?.outcome) yield "has a late result before its run ended";
  else if (late.ok && run.outcome !== "returned") yield "has a late success, though its run threw";
}

/** A flow passes on the late result of a step. */
function* lateFlowFaults({ declared, late }, steps) {
  if (!steps.some((step) => step.late)) yield "has a late result, though no step has one";
  const done = steps.filter((step) => (step.late ?? step.receipt)?.ok);
  if (late.ok && done.length < declared.steps.length) yield "has a late success with a step undone";
}

/**
 * A slow check's answer from before the run comes too late to count against it. After an orderly
 * unmount it is trusted, since such a check nearly always asks a server.
 */
function isSlowAndUnmounted({ flaw, checksAtOnce, wasUnmounted }) {
  return flaw?.startsWith("an old render") && !checksAtOnce && wasUnmounted;
}

// What becomes known of a call after it has ended.
import { readsServer } from "../../../machines/call.setup.js";
import type { JsonObject } from "../../../machines/json.js";
import { type LateEffect, type LateEvent, lateMachine } from "../../../machines/late.js";
import { SOME_CHANGE } from "../../../machines/receipt.js";
import { LOST, type Refusal } from "../../../machines/refusal.js";
import { READ_PAGE } from "../actions/checkDeclaration.js";
import { admitTexts } from "../call/admit.js";
import type { ValidCall } from "../call/call.js";
import { askCurrent } from "../call/check.js";
import { compare } from "../changes/compare.js";
import { keepForUndo } from "../changes/undoable.js";
import { createChart, type Effects } from "../chart.js";
import { whenCommitted } from "../commits.js";
import type { LateResult } from "../executor.types.js";
import type { History } from "../history/history.js";
import { fetchCalledRows, fetchedRows } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import { secretsOf } from "../secrets/learnSecrets.js";
import { redirectOf } from "./newPage.js";
import { updated } from "./sinceOutcome.js";

type Send = (event: LateEvent) => void;

const MAX_LISTED = 10;

/** The errors that leave open what came of a run. */
export const UNKNOWN_CODES: unknown[] = ["OUTCOME_UNKNOWN", "EXECUTION_TIMEOUT", "CANCELLED"];

const effects: Effects<LateEffect, [ValidCall, Runtime, Send]> = {
  // The rows at hand are from before the answer.
  forgetRows: (call) => fetchedRows(call).forEach((rows) => rows.forget()),
  awaitCommit: (_, runtime, send) => whenCommitted(runtime, () => send({ type: "ui.committed" })),
  stopWatching: ["awaitCommit"],
  check(call, runtime, send) {
    const { isCheckDue, expect } = call.facts();
    const isRedirected = Boolean(redirectOf(call));
    const wasMet = call.held.after && !isCheckDue && !isRedirected && expect !== undefined;
    if (wasMet && !updated(call, runtime).isTakenBack) return send({ type: "expect.met" });
    askCurrent(call, runtime, ({ event, wasRead, isBlind }) => {
      if (event.type === "expect.met") return send(event);
      const fetched = fetchedRows(call);
      if (event.type === "expect.unmet")
        for (const rows of fetched) rows.refresh(() => send({ type: "rows.fetched" }));
      const isUnread = wasRead && !fetched.every((rows) => rows.isKnown());
      send({ ...event, isUnread: isUnread || (!!isBlind && isRedirected) });
    });
  },
};

/** Whether the call ran, and ended without learning what came of it. */
export function isUnknown({
  ran,
  error,
}: {
  ran?: boolean | undefined;
  error?: { code: string } | undefined;
}): boolean {
  return ran === true && UNKNOWN_CODES.includes(error?.code);
}

/** The latest late results, for `read_page`. */
export function listLate(history: History): JsonObject[] {
  const results = history.list().flatMap(({ callId, actionId, receipt, late }) => {
    const record = receipt?.action.record;
    return late
      ? { callId, action: actionId, ...(record !== undefined && { record }), ...late }
      : [];
  });
  return results.slice(-MAX_LISTED);
}

/**
 * Gives an ended call its late result. With `expect`, an accepted change is a success on the same
 * terms as a timely one: the expectation has to be seen.
 */
export function reportLate(
  call: ValidCall,
  runtime: Runtime,
  answer: { type: "late.accepted" | "late.refused" | "late.lost"; detail: string },
  expect?: string,
): void {
  const { timeouts, wasRead = false } = call.facts();
  const chart = createChart(lateMachine, effects, runtime, {
    name: `${call.actionId} late result (${call.callId})`,
    input: { timeouts, expect, isUnread: wasRead },
    parent: call.actor,
  });
  const send: Send = (event) => chart.send(admitTexts(event, secretsOf(call, runtime)));
  chart.start([call, runtime, send], {
    onEnd({ output }) {
      if (!output) return;
      conclude(call, runtime, output);
      if (call.parent && !call.row) passOnToFlow(call, runtime, output);
    },
  });
  send(answer);
}

/** A flow is a late success only if nothing but this step kept it from being one. */
function passOnToFlow(step: ValidCall, runtime: Runtime, { ok, message }: LateResult): void {
  const flow = step.parent as ValidCall;
  void flow.entry.receipt.then((receipt) => {
    const isLast = step.callId === `${flow.callId}/${flow.held.found.owner.declared.steps?.length}`;
    const isDone = ok && (receipt.ok || (isLast && !step.entry.info.receipt?.ok));
    const detail = `Step "${step.actionId}": ${message.replace(/\.$/, "")}${ok && !isDone ? ". The flow did not finish" : ""}`;
    if (step.entry.lateCause) flow.note({ lateCause: step.entry.lateCause });
    const expect = isDone && !receipt.ok ? flow.facts().expect : undefined;
    reportLate(flow, runtime, { type: isDone ? "late.accepted" : "late.refused", detail }, expect);
  });
}

/** A change that has now been confirmed can be undone, and so can the rows of it that were. */
function conclude(call: ValidCall, runtime: Runtime, late: LateResult): void {
  const { found, server, rows, after } = call.held;
  const isConfirmed = late.ok && !call.entry.info.receipt?.ok;
  if (!found.owner.declared.undo || !(isConfirmed || rows)) return call.note({ late });

  function withUndo(): LateResult {
    try {
      const diff = after && !rows ? compare(call, runtime) : undefined;
      return keepForUndo(call, runtime, diff) ? { ...late, undo: call.callId } : late;
    } catch {
      // A row that cannot be read cannot be undone, and the result stands without that.
      return late;
    }
  }

  if (!server || rows || call.facts().wasRead) return call.note({ late: withUndo() });
  // The result does not wait for a request that only the undo needs.
  call.note({ late });
  fetchCalledRows(call, runtime, new AbortController().signal).then(() => {
    const offer = withUndo();
    if (offer.undo !== undefined) call.note({ late: offer });
  }, runtime.report);
}

export function reportLateSuccess(
  call: ValidCall,
  runtime: Runtime,
  detail: string,
  isNews = false,
): void {
  if (redirectOf(call)?.sign === "turnedAway") return;
  ifEndedUnknown(call, runtime, isNews, () =>
    reportLate(call, runtime, { type: "late.accepted", detail }, expectedOf(call)),
  );
}

/** A write that promises nothing has to have changed something, where the app gives a way to see that. */
function expectedOf({ facts, held: { before, after, server } }: ValidCall): string | undefined {
  const { expect, isWrite, hasOutcome } = facts();
  const isExposed = before && before.records.size + before.state.values.size > 0;
  return (
    expect ?? (isWrite && (server ?? after ?? (isExposed && !hasOutcome)) ? SOME_CHANGE : undefined)
  );
}

export function reportLateFailure(
  call: ValidCall,
  runtime: Runtime,
  { detail: reason, appReason, status, isUnsure }: Refusal,
  isNews = false,
): void {
  ifEndedUnknown(call, runtime, isNews, () => {
    const facts = call.facts();
    if (status !== LOST || !facts.isWrite) {
      call.note({ lateCause: { detail: reason, appReason } });
      const subject = isUnsure ? "A request that may have been the save" : "The action";
      const detail = `${subject} failed after the call had ended: ${reason}`;
      reportLate(call, runtime, { type: "late.refused", detail });
    } else if (readsServer(facts) && !facts.doubt) {
      reportLate(call, runtime, { type: "late.lost", detail: "No answer came" }, facts.expect);
    }
  });
}

/** A row, on a server or one of many, may yet be cancelled or go unread before its result is seen. */
export function followFinishedRun(call: ValidCall, runtime: Runtime): void {
  if (!call.facts().fetches && !call.row) return;
  // Only by the end is it known whether the call has sent a request, whose answer then counts.
  void call.entry.receipt.then(
    () => call.facts().hasOutcome || reportLateSuccess(call, runtime, "The action had finished"),
  );
}

function ifEndedUnknown(
  call: ValidCall,
  { report, status }: Runtime,
  isNews: boolean,
  work: () => unknown,
): void {
  if (call.actionId === READ_PAGE) return;
  call.entry.receipt
    .then((receipt) => (isNews || isUnknown(receipt)) && !status.isDisposed && work())
    .catch(report);
}

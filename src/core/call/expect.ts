import { followsPage, isCheckEarly } from "../../../machines/call.setup.js";
import type { CallEvent } from "../../../machines/call.types.js";
import type { CleanUp } from "../chart.js";
import { whenCommitted } from "../commits.js";
import { CLIENT_HOPS } from "../outcome/gestures.js";
import { hasLeftAfterSave } from "../outcome/requests.js";
import { refreshFor, wantsOtherRows } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import type { Call, Report, ValidCall } from "./call.js";
import { type Answer, askCurrent } from "./check.js";

export function awaitCommit({ send, held }: Call, runtime: Runtime): CleanUp {
  // React's commit outlasts a client's promises. With no UI a timer would too, but fake timers would hold it.
  const hops = held.requests?.isOpen && runtime.uis.size === 0 ? CLIENT_HOPS : 0;
  return whenCommitted(runtime, () => send({ type: "ui.committed" }), hops);
}

export function watchPage({ send, facts }: Call, { changes }: Runtime): CleanUp {
  return changes.on(() => followsPage(facts()) && send({ type: "page.changed" }));
}

export function check(call: ValidCall, runtime: Runtime): void {
  if (endIfRejected(call, false)) return;
  askCurrent(call, runtime, (answer) => {
    if (deferIfEarly(call, answer) || fetchIfWanted(call)) return;
    refreshFor(call, answer);
    call.send(answer.event);
  });
}

/** Only a synchronous answer counts here: nothing is left to wait with. */
export function checkAtDeadline(call: ValidCall, runtime: Runtime): void {
  let answer: Answer | undefined;
  askCurrent(call, runtime, (given) => (answer = given));
  if (deferIfEarly(call, answer)) return;
  if (answer?.isBlind) {
    const { redirect } = call.facts();
    if (redirect?.sign === "saved" || hasLeftAfterSave(call))
      return call.send({ type: "page.left" });
    if (redirect) return call.send({ type: "page.redirected", detail: redirect.detail });
  }
  const event = answer?.event;
  if (event?.type !== "expect.met" && endIfRejected(call, true)) return;
  if (event && (event.type !== "expect.unmet" || event.detail)) return call.send(event);
  const { problem, timeouts } = call.facts();
  const late = `the check did not return true within ${timeouts.expect.toLocaleString("en")} ms`;
  const detail = problem ?? (answer ? undefined : late);
  call.send({ type: "expect.unmet", ...(detail && { detail }) });
}

function deferIfEarly({ facts, send }: Call, answer: Answer | undefined): boolean {
  const isEarly = isCheckEarly(facts(), answer?.wasRead);
  if (isEarly) send({ type: "expect.deferred" });
  return isEarly;
}

/** The check has asked for a row that is not at hand, so its answer does not count. */
function fetchIfWanted(call: Call): boolean {
  return wantsOtherRows(call) && offer(call, { type: "expect.needsRows" });
}

/** Sends the event if the chart has a transition for it, and says whether it has. */
function offer({ actor, send }: Call, event: CallEvent & Report): boolean {
  const isTaken = actor.getSnapshot().can(event);
  if (isTaken) send(event);
  return isTaken;
}

/** A form's errors may come from a server, long after the click that submitted it. */
function endIfRejected({ held, send, facts }: ValidCall, isLastLook: boolean): boolean {
  // After a lost reply the form can only guess, so the check gets to ask the server.
  if (facts().doubt?.error.code === "OUTCOME_UNKNOWN") return false;
  const rejection = held.submission?.rejection(isLastLook);
  if (!rejection) return false;
  const { message: detail, appReason } = rejection;
  const error = rejection.toReceiptError();
  send(error ? { type: "run.rejected", error, appReason } : { type: "expect.broken", detail });
  return true;
}

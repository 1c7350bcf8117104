import type { ReceiptError } from "../../../machines/receipt.js";
import { isFinal, LOST, type Refusal } from "../../../machines/refusal.js";
import type { Rejection } from "../actions/codedError.js";
import { attempt } from "../attempt.js";
import type { Report, ValidCall } from "../call/call.js";
import type { CleanUp } from "../chart.js";
import { fetchedOf } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import { reportLateFailure, reportLateSuccess } from "./late.js";
import { awaitNewPage, redirectOf, takeRedirect } from "./newPage.js";
import { holdPending } from "./pending.js";
import { classifyThrown, refusalReturned } from "./refusal.js";
import { awaitRequests } from "./requests.js";
import { noteLateAnswer } from "./takeBack.js";

type Outcome = Report & { type: "outcome.confirmed" | "outcome.rejected" };

const NO_PROMISE = "`outcome` returned nothing, so no answer from the server was waited for.";

/**
 * Asks for the outcome as soon as the run has finished. A quick rejection would otherwise go unhandled,
 * and its rollback would be reported as a failed expectation, without the server's reason.
 */
export function askOutcome(call: ValidCall, runtime: Runtime): CleanUp {
  const waiting = new AbortController();
  call.held.outcome = settleOutcome(call, runtime, waiting.signal).then((outcome) => {
    if (outcome.type === "outcome.rejected" && call.facts().isOutcomePending) call.send(outcome);
    return outcome;
  });
  return () => {
    if (!call.facts().isAnswered) waiting.abort();
  };
}

export function awaitOutcome({ held, send }: ValidCall): void {
  void held.outcome?.then(send);
}

/** For a run that finished after its call had given up on it. */
export function followLateRun(call: ValidCall, runtime: Runtime, signal: AbortSignal): void {
  if (call.facts().hasOutcome) void settleOutcome(call, runtime, signal);
  else reportLateSuccess(call, runtime, "The action finished after the call had ended");
}

function settleOutcome(call: ValidCall, runtime: Runtime, signal: AbortSignal): Promise<Outcome> {
  return new Promise((resolve) => {
    function conclude(outcome: Outcome, mayYetLand = false): void {
      call.send({ type: "outcome.settled" });
      resolve(outcome);
      // A check that failed before the answer came has not had the last word.
      const isNews = call.facts().error?.code === "EXPECTATION_FAILED";
      if (outcome.type === "outcome.confirmed") {
        noteLateAnswer(call, runtime);
        reportLateSuccess(
          call,
          runtime,
          "The change was confirmed after the call had ended",
          isNews,
        );
      } else if (!mayYetLand) reportLateFailure(call, runtime, outcome, isNews);
    }

    function answered(outcome: Outcome, mayYetLand?: boolean): void {
      if (outcome.type === "outcome.rejected") return conclude(outcome, mayYetLand);
      const isMoot = redirectOf(call)?.sign === "unclear" && call.facts().expect === undefined;
      awaitNewPage(call, runtime, () => conclude({ ...outcome, ...(isMoot && { isMoot }) }));
    }

    if (!call.facts().hasSent) return askDeclared(call, runtime, signal, answered);
    void awaitRequests(call, runtime).then(({ refusal, isAccepted, reload, rejection }) => {
      const reason = rejection ? withFormErrors(rejection, refusal) : refusal;
      answered(
        reason
          ? { type: "outcome.rejected", ...reason }
          : { type: "outcome.confirmed", isMoot: !isAccepted, isReloaded: reload === "done" },
        // Once the call has ended, nobody sees the second try that follows a new token.
        refusal?.status === 401,
      );
    });
  });
}

/** A form's errors say more than a status, unless the request may have arrived or could work again. */
function withFormErrors(
  rejection: Rejection,
  refusal: Refusal | undefined,
): Refusal & { error?: ReceiptError } {
  const { message, appReason, fields = {} } = rejection;
  const isAboutValues = !refusal || isFinal(refusal.status);
  const error =
    (isAboutValues || (refusal.status !== LOST && Object.keys(fields).length > 0)) &&
    rejection.toReceiptError();
  const detail = refusal ? `${refusal.detail}. ${message}` : message;
  return { ...refusal, detail, appReason, ...(error && { error }) };
}

function askDeclared(
  call: ValidCall,
  runtime: Runtime,
  signal: AbortSignal,
  conclude: (outcome: Outcome, mayYetLand?: boolean) => void,
): void {
  const { found, args, result } = call.held;
  const unlock = holdPending(runtime, found, args.output);

  function resolved(answer: unknown): void {
    unlock();
    const refusal = refusalReturned(answer);
    conclude(refusal ? { type: "outcome.rejected", ...refusal } : { type: "outcome.confirmed" });
  }

  attempt(
    () => {
      const { outcome } = found.owner.declared;
      if (!outcome) throw new Error("the action no longer declares `outcome`");
      const answer = outcome({ args: args.output, data: result, signal, ...fetchedOf(call) });
      if (answer === undefined) call.send({ type: "warning", detail: NO_PROMISE });
      return answer;
    },
    resolved,
    (thrown) => {
      if (takeRedirect(call, thrown)) return resolved(undefined);
      unlock();
      const { refusal, error, isOwnAbort } = classifyThrown(thrown, signal);
      conclude({ type: "outcome.rejected", ...refusal, ...(error && { error }) }, isOwnAbort);
    },
  );
}

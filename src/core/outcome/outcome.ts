import { attempt } from "../attempt.js";
import type { Report, ValidCall } from "../call/call.js";
import type { CleanUp } from "../chart.js";
import { messageOf } from "../json/text.js";
import { fetchedOf } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import { reportLateFailure, reportLateSuccess } from "./late.js";
import { holdPending } from "./pending.js";

const NO_PROMISE = "`outcome` returned nothing, so no answer from the server was waited for.";

/**
 * Calls `outcome` as soon as the run has finished. A quick rejection would otherwise go unhandled,
 * and its rollback would be reported as a failed expectation, without the server's reason.
 */
export function askOutcome(call: ValidCall, runtime: Runtime): CleanUp {
  const waiting = new AbortController();
  call.held.outcome = settleOutcome(call, runtime, waiting.signal).then((report) => {
    if (report.type === "outcome.rejected") call.send(report);
    return report;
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

function settleOutcome(call: ValidCall, runtime: Runtime, signal: AbortSignal): Promise<Report> {
  const { found, args, result } = call.held;
  const unlock = holdPending(runtime, found, args.output);
  /** Says whether the answer is news: a check that failed before it came has not had the last word. */
  function answered(): boolean {
    call.send({ type: "outcome.settled" });
    unlock();
    return call.facts().error?.code === "EXPECTATION_FAILED";
  }
  return new Promise((resolve) => {
    attempt(
      () => {
        const { outcome } = found.owner.declared;
        if (!outcome) throw new Error("the action no longer declares `outcome`");
        const answer = outcome({
          args: args.output,
          data: result,
          signal,
          ...fetchedOf(call),
        });
        if (answer === undefined) call.send({ type: "warning", detail: NO_PROMISE });
        return answer;
      },
      () => {
        const isNews = answered();
        resolve({ type: "outcome.confirmed" });
        reportLateSuccess(
          call,
          runtime,
          "The change was confirmed after the call had ended",
          isNews,
        );
      },
      (thrown) => {
        const isNews = answered();
        resolve({ type: "outcome.rejected", detail: messageOf(thrown) });
        reportLateFailure(call, runtime, thrown, signal, isNews);
      },
    );
  });
}

import type { Baseline } from "../../../machines/call.types.js";
import { LOST, type Refusal } from "../../../machines/refusal.js";
import { RefusedSave } from "../actions/codedError.js";
import { lineageOf } from "../approval/unsaved.js";
import { attempt } from "../attempt.js";
import { snapshotBefore } from "../changes/compare.js";
import { keepChangesAtOnce, keepTarget } from "../changes/declared.js";
import type { CleanUp } from "../chart.js";
import { catchUp } from "../commits.js";
import { messageOf } from "../json/text.js";
import { warnOfUnknownWrites } from "../outcome/earlierWrites.js";
import { followFinishedRun, reportLateFailure } from "../outcome/late.js";
import { awaitNewPage, takeRedirect } from "../outcome/newPage.js";
import { followLateRun } from "../outcome/outcome.js";
import { classifyThrown, refusalReturned } from "../outcome/refusal.js";
import {
  announceRequests,
  answersSoFar,
  hasGivenUpWaiting,
  watchRequests,
} from "../outcome/requests.js";
import { submitting } from "../outcome/submitted.js";
import { noteRun } from "../outcome/takeBack.js";
import type { Flush } from "../ports.js";
import { fetchedOf } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import type { ValidCall } from "./call.js";
import { baselineOf } from "./check.js";
import { lookAgain } from "./lookup.js";
import { createProgress } from "./progress.js";
import { standInOf } from "./standIn.js";

export function snapshotPage(call: ValidCall, runtime: Runtime): CleanUp | void {
  if (isStillThere(call, runtime)) return getReady(call, runtime, () => baselineOf(call, runtime));
}

/**
 * What `lookup` saw is out of date after an async schema or policy, or after a fetch. If the action
 * has gone since, the call is ended.
 */
export function isStillThere(call: ValidCall, runtime: Runtime): boolean {
  const refusal = call.facts().waited ? lookAgain(call, runtime) : undefined;
  if (refusal) call.send(refusal);
  return !refusal;
}

/** Takes the "before" of the call. From here to its end, the call is told if the app crashes. */
export function getReady(
  call: ValidCall,
  runtime: Runtime,
  askBaseline?: () => Baseline | undefined,
): CleanUp {
  const { held, send } = call;
  warnOfUnknownWrites(call);
  snapshotBefore(call, runtime);
  keepTarget(call, runtime);
  const baseline = askBaseline?.();
  const journal = call.facts().isWrite ? runtime.journals.get(call.callId) : undefined;
  const isRecorded = journal?.noteStart({
    declared: held.found.owner.declared,
    facts: { ...call.facts(), baseline },
    args: held.args.output,
    values: held.target?.values,
  });
  send(isRecorded === false ? { type: "cancel" } : { type: "run.ready", baseline });
  return runtime.crashes.on((thrown) => send({ type: "ui.crashed", detail: messageOf(thrown) }));
}

export function keepResult({ held }: ValidCall, result: unknown): void {
  held.result = result;
}

/** Follows what the run sets off: its requests, and later the page, which may take its change back. */
export function watchRun(call: ValidCall, runtime: Runtime): CleanUp | void {
  noteRun(call, runtime);
  return watchRequests(call, runtime);
}

export function run(call: ValidCall, runtime: Runtime): CleanUp {
  const { held, send } = call;
  const running = new AbortController();
  const startedAt = runtime.now();
  let isPending = false;
  let unlock: CleanUp | undefined;

  function settle(): void {
    isPending = false;
    unlock?.();
  }

  function returned(result: unknown): void {
    const isAsync = isPending;
    settle();
    const refusal = refusalReturned(result, answersSoFar(call).refusal);
    if (refusal) return refuse(refusal, true);
    keepResult(call, result);
    awaitNewPage(call, runtime, () => {
      if (running.signal.aborted) return followLateRun(call, runtime, running.signal);
      if (isAsync) catchUp(runtime);
      followFinishedRun(call, runtime);
      send({ type: "run.returned", result });
      announceRequests(call);
    });
  }

  function threw(thrown: unknown): void {
    if (takeRedirect(call, thrown)) return returned(undefined);
    const seen = answersSoFar(call).refusal;
    const status = seen?.status ?? (hasGivenUpWaiting(call) ? LOST : undefined);
    const isApps = Boolean(held.found.owner.declared.run ?? held.submission?.hasThrown(thrown));
    const { refusal, error, isOwnAbort } = classifyThrown(thrown, running.signal, status, isApps);
    settle();
    if (isOwnAbort) return;
    if (error && !running.signal.aborted)
      return send({ type: "run.rejected", error, appReason: refusal.appReason });
    // A control that has lost its value again was rolled back, and the request says why.
    if (seen && !held.found.owner.declared.run)
      return refuse({ ...refusal, ...seen, detail: `${seen.detail}. ${refusal.detail}` }, true);
    refuse(refusal, refusal.status === LOST || thrown instanceof RefusedSave);
  }

  function refuse(refusal: Refusal, isServers: boolean): void {
    if (running.signal.aborted) return reportLateFailure(call, runtime, refusal);
    send({
      type: isServers && call.facts().isWrite ? "outcome.rejected" : "run.threw",
      ...refusal,
    });
  }

  isPending = attempt(
    () => {
      const result = perform(call, running.signal, runtime);
      keepChangesAtOnce(call, runtime);
      return result;
    },
    returned,
    threw,
  );

  return () => {
    // A run that outlives its call may still take effect, so its action is locked until it settles.
    // A read has no effect to wait for, and is free again once its time is up.
    const { isWrite, timeouts, error } = call.facts();
    if (isPending && (isWrite || error?.code !== "EXECUTION_TIMEOUT")) {
      const until = isWrite ? Infinity : startedAt + timeouts.run;
      unlock = runtime.locks.add(call.actionId, held.found.row, until);
    }
    running.abort();
  };
}

function perform(call: ValidCall, signal: AbortSignal, runtime: Runtime): unknown {
  const { uis, status } = runtime;
  const { declared, element } = call.held.found.owner;
  const args = call.held.args.output;
  const [ui] = uis;
  const flush: Flush = ui?.flush ?? ((work) => work());
  const warn = (detail: string): void => call.send({ type: "warning", detail });
  const standIn = standInOf(call);
  if (standIn) {
    warn("`run` was skipped, because the call was made with `callWithoutRun`.");
    return standIn.data;
  }
  if (element?.describe().fidelity === "low") {
    warn("Fidelity is low: the interaction may not have reached the intended control.");
  }
  element?.flash();
  if (!declared.run) {
    const { timeouts } = call.facts();
    return element?.interact(args, signal, ui, timeouts, warn, lineageOf(call), submitting(call));
  }

  // Effects that the flush runs come after the flag is down, so their calls queue as usual.
  return flush(() => {
    status.isInsideRun = true;
    try {
      return declared.run?.(args, {
        signal,
        callId: call.callId,
        progress: createProgress(call, runtime),
        ...fetchedOf(call),
      });
    } finally {
      status.isInsideRun = false;
    }
  });
}

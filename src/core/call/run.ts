import { attempt } from "../attempt.js";
import { messageOf } from "../json/text.js";
import type { Flush } from "../ports.js";
import type { Runtime } from "../runtime.js";
import { fetchedOf, type ValidCall } from "./call.js";
import { CodedError } from "./codedError.js";
import { type LateNeeds, reportLateFailure, reportLateSuccess } from "./late.js";
import { followLateRun } from "./outcome.js";
import type { CleanUp } from "./runner.js";

type RunNeeds = LateNeeds & Pick<Runtime, "uis" | "locks" | "status" | "now" | "report">;

export function run(call: ValidCall, runtime: RunNeeds): CleanUp {
  const { held, send } = call;
  const running = new AbortController();
  const startedAt = runtime.now();
  let isPending = false;
  let unlock: CleanUp | undefined;

  function settle(): void {
    isPending = false;
    unlock?.();
  }

  isPending = attempt(
    () => perform(call, running.signal, runtime),
    (result) => {
      const isAsync = isPending;
      settle();
      held.result = result;
      if (running.signal.aborted) return followLateRun(call, runtime, running.signal);
      if (isAsync) catchUp(runtime);
      // The call may yet be cancelled, or fail to read the server, before it has seen the result.
      if (held.server && !call.facts().hasOutcome)
        reportLateSuccess(call, runtime, "The action had finished");
      send({ type: "run.returned", result });
    },
    (thrown) => {
      settle();
      if (running.signal.aborted) return reportLateFailure(call, runtime, thrown, running.signal);
      const error = thrown instanceof CodedError && thrown.toReceiptError(runtime.secrets);
      send(
        error ? { type: "run.rejected", error } : { type: "run.threw", detail: messageOf(thrown) },
      );
    },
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

function perform(call: ValidCall, signal: AbortSignal, { uis, status }: RunNeeds): unknown {
  const { declared, element } = call.held.found.owner;
  const args = call.held.args.output;
  const [ui] = uis;
  const flush: Flush = ui?.flush ?? ((work) => work());
  const warn = (detail: string): void => call.send({ type: "warning", detail });
  if (element?.describe().fidelity === "low") {
    warn("Fidelity is low: the interaction may not have reached the intended control.");
  }
  element?.flash();
  if (!declared.run) return element?.interact(args, signal, ui, call.facts().timeouts, warn);

  // Effects that the flush runs come after the flag is down, so their calls queue as usual.
  return flush(() => {
    status.isInsideRun = true;
    try {
      return declared.run?.(args, { signal, callId: call.callId, ...fetchedOf(call.held) });
    } finally {
      status.isInsideRun = false;
    }
  });
}

function catchUp({ uis, report }: RunNeeds): void {
  try {
    for (const ui of uis) ui.catchUp();
  } catch (renderError) {
    report(renderError);
  }
}

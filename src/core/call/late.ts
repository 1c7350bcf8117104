import { createActor } from "xstate";
import { toMessage } from "../../../machines/explain.js";
import { type LateEffect, type LateEvent, lateMachine } from "../../../machines/late.js";
import { READ_PAGE } from "../actions/checkDeclaration.js";
import { isUnknown, noteLate } from "../history/late.js";
import { messageOf } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import type { ValidCall } from "./call.js";
import { askCurrent, type CheckNeeds } from "./expect.js";
import { deferEffects, type Effects, runEffects } from "./runner.js";
import { updated } from "./sinceOutcome.js";
import { whenCommitted } from "./watch.js";

export type LateNeeds = CheckNeeds &
  Pick<Runtime, "history" | "clock" | "uis" | "notify" | "report" | "status">;

type Send = (event: LateEvent) => void;

const effects: Effects<LateEffect, [ValidCall, LateNeeds, Send]> = {
  awaitCommit: (_, runtime, send) => whenCommitted(runtime, () => send({ type: "ui.committed" })),
  stopWatching: ["awaitCommit"],
  check(call, runtime, send) {
    const wasMet = call.held.after && !call.facts().isCheckDue;
    if (wasMet && !updated(call, runtime).isTakenBack) return send({ type: "expect.met" });
    askCurrent(call, runtime, (answer) => {
      if (answer.type === "expect.unmet") call.held.server?.refresh();
      send(answer);
    });
  },
};

let machine: typeof lateMachine | undefined;

/** A late answer is a success on the same terms as a timely one: the expectation has to be seen. */
export function reportLateSuccess(
  call: ValidCall,
  runtime: LateNeeds,
  news: string,
  isNews = false,
): void {
  ifEndedUnknown(call, runtime, isNews, async () => {
    const { expect } = call.facts();
    const note = (ok: boolean, text: string): void =>
      noteLate(runtime, call.entry, ok, toMessage([text]));
    if (expect === undefined) return note(true, news);
    const { isSeen, problem } = await lookForExpectation(call, runtime);
    const { server } = call.held;
    if (isSeen) note(true, `${news}, and "${expect}" holds`);
    // If the server cannot be read, the outcome stays unknown.
    else if (!server?.wasRead || server.isKnown())
      note(false, `${news}, but "${expect}" was not seen to hold${problem ? `: ${problem}` : ""}`);
  });
}

export function reportLateFailure(
  call: ValidCall,
  runtime: LateNeeds,
  thrown: unknown,
  signal: AbortSignal,
  isNews = false,
): void {
  // A request that we aborted may have reached the server all the same, so its outcome stays unknown.
  if (signal.aborted && isAbort(thrown, signal)) return;
  ifEndedUnknown(call, runtime, isNews, () => {
    const message = toMessage([`The action failed after the call had ended: ${messageOf(thrown)}`]);
    noteLate(runtime, call.entry, false, message);
  });
}

function isAbort(thrown: unknown, signal: AbortSignal): boolean {
  const { name, cause } = Object(thrown) as Partial<Error>;
  return [thrown, cause].includes(signal.reason) || /abort|cancel/i.test(String(name));
}

function ifEndedUnknown(
  call: ValidCall,
  { report, status }: LateNeeds,
  isNews: boolean,
  work: () => unknown,
): void {
  if (call.actionId === READ_PAGE) return;
  call.entry.receipt
    .then((receipt) => (isNews || isUnknown(receipt)) && !status.isDisposed && work())
    .catch(report);
}

async function lookForExpectation(
  call: ValidCall,
  runtime: LateNeeds,
): Promise<{ isSeen: boolean; problem: string | undefined }> {
  const { server } = call.held;
  // The rows at hand are from before the answer.
  server?.forget();
  const actor = createActor((machine ??= lateMachine.provide({ actions: deferEffects(effects) })), {
    input: { timeouts: call.facts().timeouts },
    clock: runtime.clock,
  });
  const send: Send = (event) => actor.getSnapshot().status === "active" && actor.send(event);
  runEffects(actor, effects, [call, runtime, send], runtime.report);
  await new Promise<void>((complete) => {
    actor.subscribe({ complete });
    actor.start();
  });
  const { value, context } = actor.getSnapshot();
  return { isSeen: value === "seen", problem: context.problem };
}

import { createActor } from "xstate";
import { callMachine } from "../../../machines/call.js";
import type { Receipt } from "../../../machines/receipt.js";
import { UNDO_CALL } from "../actions/checkDeclaration.js";
import { readArgs } from "../args/read.js";
import type { CallOptions } from "../executor.types.js";
import { fingerprintOf } from "../history/claims.js";
import { clip, messageOf } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import { optionsProblem } from "../spelling.js";
import { admit } from "./admit.js";
import type { Call, Origin } from "./call.js";
import { effects } from "./effects.js";
import { findUndone } from "./findUndone.js";
import { follow } from "./follow.js";
import { deferEffects } from "./runner.js";

const MAX_NAME = 100;

const OPTIONS = ["callId", "signal", "caller"];

// It is made once, since `provide` rebuilds the whole chart.
let machine: typeof callMachine | undefined;

/** Starts one call's actor, and resolves with its receipt. */
export function startCall(
  runtime: Runtime,
  id: unknown,
  args: unknown,
  options: CallOptions,
  { flow, row, isUndo, callId: stepId }: Origin = {},
): Promise<Receipt> {
  const { claims, history, inspection } = runtime;
  const caller = clip(messageOf(options.caller ?? "app"), MAX_NAME);
  const read = readArgs(args, runtime.limits.args);
  // An action of the app's own may have the id of the built-in tool.
  const undoes =
    isUndo || (id === UNDO_CALL && !runtime.registry.get(id))
      ? findUndone(history, read.value?.callId, caller, isUndo)
      : undefined;
  const actionId = undoes?.info.actionId ?? clip(messageOf(id), MAX_NAME);

  // `call` never throws, so wrong options fail the call as unreadable arguments do.
  // A controller is valid options: it has a `signal`, and its `abort` is nobody's mistake.
  const problem = options instanceof AbortController ? undefined : optionsProblem(options, OPTIONS);
  if (problem) runtime.reportOnce(`A call was refused for its options. ${problem}`);
  const sent = problem ? { problem, overLimit: false } : read;

  const chosenId = messageOf(options.callId ?? "");
  const fingerprint = chosenId && fingerprintOf(sent.value ?? sent.problem);
  const earlier = chosenId ? claims.find(caller, chosenId) : undefined;
  if (earlier?.actionId === actionId && earlier.fingerprint === fingerprint) return earlier.receipt;

  const callId = chosenId || (stepId ?? history.nextCallId());
  const origin = { callId, caller, actionId, ...(flow && { flowCallId: flow.callId }) };
  const name = `${actionId} (${callId})`;
  machine ??= callMachine.provide({ actions: deferEffects(effects) });
  const actor = createActor(machine, {
    id: name,
    input: { ...origin, timeouts: runtime.timeouts },
    clock: runtime.clock,
    ...(inspection && { inspect: inspection(name, flow?.actor) }),
  });

  const entry = history.add({
    ...origin,
    actor,
    timeline: [],
    ...(undoes && { undoes: undoes.info.callId }),
  });
  if (chosenId && !earlier) {
    claims.add(caller, chosenId, { actionId, fingerprint, receipt: entry.receipt });
  }

  const call: Call = {
    actor,
    callId,
    actionId,
    caller,
    signal: options.signal ?? undefined,
    entry,
    flow,
    row,
    undoes,
    conflictsWith: earlier?.actionId,
    held: { sent },
    facts: () => actor.getSnapshot().context,
    send(report) {
      const isLive = (): boolean => actor.getSnapshot().status === "active";
      if (!isLive()) return;
      for (const event of admit(report, call, runtime)) if (isLive()) actor.send(event);
    },
  };
  follow(call, runtime, (...inner) => startCall(inner[3].runtime ?? runtime, ...inner));
  actor.start();
  return entry.receipt;
}

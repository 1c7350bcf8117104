import type { Receipt } from "../../../machines/receipt.js";
import { receiptFor } from "../access/receipt.js";
import { UNDO_CALL } from "../actions/checkDeclaration.js";
import { readArgs, type SentArgs } from "../args/read.js";
import { undoOf } from "../changes/undo.js";
import type { CallOptions } from "../executor.types.js";
import { fingerprintOf } from "../history/claims.js";
import { clip, messageOf } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import { optionsProblem } from "../spelling.js";
import { createCall } from "./actor.js";
import { admitId } from "./admit.js";
import type { Call, ChildOrigin, Origin, Unstarted } from "./call.js";

const MAX_NAME = 100;

const OPTIONS = ["callId", "signal", "caller"];

/**
 * Starts the call that a caller asks for, or finds the earlier call that it repeats. `isAppsUndo` is
 * for `executor.undo`, which may reverse the call of any caller.
 */
export function startCall(
  runtime: Runtime,
  id: unknown,
  args: unknown,
  options: CallOptions,
  isAppsUndo = false,
): Promise<Receipt> {
  const { claims, history } = runtime;
  const caller = clip(messageOf(options.caller ?? "app"), MAX_NAME);
  const read = readArgs(args, runtime.limits.args);
  const subject = subjectOf(runtime, id, read, caller, isAppsUndo);
  const { actionId } = subject;

  // `call` never throws, so wrong options fail the call as unreadable arguments do.
  // A controller is valid options: it has a `signal`, and its `abort` is nobody's mistake.
  const problem = options instanceof AbortController ? undefined : optionsProblem(options, OPTIONS);
  if (problem) runtime.reportOnce(`A call was refused for its options. ${problem}`);
  const sent = problem ? { problem, overLimit: false } : read;

  const chosenId = messageOf(options.callId ?? "");
  const fingerprint = chosenId && fingerprintOf(sent.value ?? sent.problem);
  const earlier = chosenId ? claims.find(caller, chosenId) : undefined;
  if (earlier?.actionId === actionId && earlier.fingerprint === fingerprint) return earlier.receipt;

  const origin = {
    ...subject,
    callId: chosenId || history.nextCallId(),
    caller,
    signal: options.signal ?? undefined,
    history,
    conflictsWith: earlier?.actionId,
  };
  const { call, start } = create(runtime, origin, sent);
  let deliver!: (receipt: Receipt | Promise<Receipt>) => void;
  const receipt = new Promise<Receipt>((resolve) => (deliver = resolve));
  if (chosenId && !earlier) claims.add(caller, chosenId, { actionId, fingerprint, receipt });
  start((whole) => deliver(receiptFor(call, whole, runtime)));
  return receipt;
}

function create(runtime: Runtime, origin: Origin, sent: SentArgs): Unstarted {
  return createCall(runtime, origin, sent, (...child) => createChild(runtime, ...child));
}

function createChild(
  runtime: Runtime,
  parent: Call,
  { name, ...origin }: ChildOrigin,
  args: unknown,
): Unstarted {
  const { caller } = parent;
  const callId = `${parent.callId}/${typeof name === "string" ? admitId(name, runtime.secrets) : name}`;
  const sent = readArgs(args, runtime.limits.args);
  const subject = subjectOf(runtime, origin.actionId, sent, caller, false);
  return create(runtime, { ...origin, ...subject, callId, caller, parent }, sent);
}

/** The action that a call is about. For an undo, that is the action of the call that it reverses. */
function subjectOf(
  runtime: Runtime,
  id: unknown,
  sent: SentArgs,
  caller: string,
  isAppsUndo: boolean,
): Pick<Origin, "actionId" | "undoes" | "locate"> {
  // An action of the app's own may have the id of the built-in tool.
  const isUndo = isAppsUndo || (id === UNDO_CALL && !runtime.registry.get(id));
  if (isUndo) return undoOf(runtime, messageOf(sent.value?.callId), caller, isAppsUndo);
  return { actionId: clip(messageOf(id), MAX_NAME) };
}

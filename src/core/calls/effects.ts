import type { AnyActorRef } from "xstate";
import { callMachine } from "../../../machines/call.js";
import type { CallContext, CallEffect } from "../../../machines/call.types.js";
import { askPerson, closePrompt } from "../stages/confirm.js";
import { diffPage } from "../stages/diff.js";
import { enqueue } from "../stages/enqueue.js";
import { check, checkAtDeadline } from "../stages/expect.js";
import { runFlow } from "../stages/flow.js";
import { lookUp } from "../stages/lookup.js";
import { askPolicy } from "../stages/policy.js";
import { abortRun, run, snapshotPage } from "../stages/run.js";
import { validate, validateEdit } from "../stages/validate.js";
import { awaitCommit, stopWatching, watchPage } from "../stages/watch.js";
import type { Call, ValidCall } from "./call.js";
import { provideEffects } from "./provide.js";

export const liveCalls = new WeakMap<AnyActorRef, Call>();

let machine: typeof callMachine | undefined;

/** `callMachine` with its effects. It is made once, since `provide` rebuilds the whole chart. */
export function executingMachine(): typeof callMachine {
  return (machine ??= callMachine.provide({
    actions: provideEffects<CallEffect, ValidCall, CallContext>(
      liveCalls as WeakMap<AnyActorRef, ValidCall>,
      {
        enqueue,
        lookUp,
        validate,
        askPolicy,
        askPerson,
        validateEdit,
        closePrompt,
        snapshotPage,
        run,
        runFlow,
        abortRun,
        awaitCommit,
        watchPage,
        stopWatching,
        check,
        checkAtDeadline,
        diffPage,
      },
    ),
  }));
}

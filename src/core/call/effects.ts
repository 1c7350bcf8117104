import type { CallEffect, FeatureEffect } from "../../../machines/call.types.js";
import { READ_PAGE } from "../actions/checkDeclaration.js";
import { loaded } from "../part.js";
import { parts } from "../parts.js";
import type { Runtime } from "../runtime.js";
import type { StartStep, ValidCall } from "./call.js";
import { enqueue } from "./enqueue.js";
import type * as execution from "./execution.js";
import { whenLoaded } from "./load.js";
import type { CleanUp, Effects } from "./runner.js";

type Name = CallEffect | FeatureEffect;
type Given = [call: ValidCall, runtime: Runtime, startStep: StartStep];

/** What each effect that `callMachine` names does, in the order of a call. */
export const effects: Effects<Name, Given> = {
  enqueue,
  lookUp(call, runtime) {
    const needed = [parts.execution, call.actionId === READ_PAGE && parts.readPage];
    whenLoaded(needed, call, runtime, () => loaded(parts.execution).lookUp(call, runtime));
  },
  validate: stage("validate"),
  askPolicy: stage("askPolicy"),
  fetchRows: stage("fetchRows"),
  askPerson: stage("askPerson"),
  validateEdit: stage("validateEdit"),
  closePrompt: ["askPerson", "handOff"],
  snapshotPage: stage("snapshotPage"),
  run: stage("run"),
  runFlow: stage("runFlow"),
  runRows: stage("runRows"),
  handOff: stage("handOff"),
  abortRun: ["run", "runFlow", "runRows"],
  askOutcome: stage("askOutcome"),
  awaitCommit: stage("awaitCommit"),
  watchPage: stage("watchPage"),
  stopWatching: ["awaitCommit", "watchPage", "fetchRows"],
  check: stage("check"),
  checkAtDeadline: stage("checkAtDeadline"),
  diffPage: stage("diffPage"),
  // A crash after that point belongs to a later call.
  releaseQueue: ["enqueue", "snapshotPage"],
  awaitOutcome: stage("awaitOutcome"),
};

/** An effect from `execution.ts`, which `lookUp` has waited for. */
function stage(name: Name & keyof typeof execution): (...given: Given) => CleanUp | void {
  let effect: ((...given: Given) => CleanUp | void) | undefined;
  return (...given) => (effect ??= loaded(parts.execution)[name])(...given);
}

import type { CallEffect, FeatureEffect } from "../../../machines/call.types.js";
import { startFlow } from "../flow/startFlow.js";
import { startRows } from "../many/startRows.js";
import type { Runtime } from "../runtime.js";
import type { StartStep, ValidCall } from "./call.js";
import { askPerson, handOff } from "./confirm.js";
import { diffPage } from "./diff.js";
import { enqueue } from "./enqueue.js";
import { check, checkAtDeadline } from "./expect.js";
import { fetchRows } from "./fetch.js";
import { lookUp } from "./lookup.js";
import { askOutcome, awaitOutcome } from "./outcome.js";
import { askPolicy } from "./policy.js";
import { snapshotPage } from "./prepare.js";
import { run } from "./run.js";
import type { Effects } from "./runner.js";
import { validate, validateEdit } from "./validate.js";
import { awaitCommit, watchPage } from "./watch.js";

type Name = CallEffect | FeatureEffect;
type Given = [call: ValidCall, runtime: Runtime, startStep: StartStep];

/** What each effect that `callMachine` names does, in the order of a call. */
export const effects: Effects<Name, Given> = {
  enqueue,
  lookUp,
  validate,
  askPolicy,
  fetchRows,
  askPerson,
  validateEdit,
  closePrompt: ["askPerson", "handOff"],
  snapshotPage,
  run,
  runFlow: startFlow,
  runRows: startRows,
  handOff,
  abortRun: ["run", "runFlow", "runRows"],
  askOutcome,
  awaitCommit,
  watchPage,
  stopWatching: ["awaitCommit", "watchPage", "fetchRows"],
  check,
  checkAtDeadline,
  diffPage,
  // A crash after that point belongs to a later call.
  releaseQueue: ["enqueue", "snapshotPage"],
  awaitOutcome,
};

// The runs that consist of other calls.
import { features } from "../features.js";
import { loaded } from "../part.js";
import type { Runtime } from "../runtime.js";
import type { StartStep, ValidCall } from "./call.js";
import type { CleanUp } from "./runner.js";

export function runFlow(call: ValidCall, runtime: Runtime, startStep: StartStep): CleanUp {
  return loaded(features.flow).startFlow(call, runtime, startStep);
}

export function runRows(call: ValidCall, runtime: Runtime, startStep: StartStep): CleanUp {
  return loaded(features.many).startRows(call, runtime, startStep);
}

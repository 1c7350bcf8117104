import { type Actor, type ActorOptions, createActor } from "xstate";
import type { CallInput } from "../../../machines/call.types.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { createScheduler } from "./deadlines.js";
import type { CallMachine } from "./recorder.js";
import { withReplay } from "./replay.js";

const replaying = new Map<CallMachine, CallMachine>();

/** `createActor` for a call that nobody inspects. The actor does the same in less time. */
export function createReplayingActor(
  machine: CallMachine,
  options: ActorOptions<CallMachine> & { input: CallInput },
): Actor<CallMachine> {
  const logic = getOrCreate(replaying, machine, () => withReplay(machine));
  const actor = createActor(logic, options);
  actor.system.scheduler = createScheduler(actor.clock);
  return actor;
}

import type { AnyMachineSnapshot } from "xstate";

/** The state in which a call waits outside the queue, if it is in one. */
export function waitOf(snapshot: AnyMachineSnapshot): string | undefined {
  if (snapshot.matches({ diff: "awaitingOutcome" })) return "awaitingOutcome";
  if (snapshot.matches({ run: "awaitingWrites" })) return "awaitingWrites";
  return snapshot.matches({ run: "handingOff" }) ? "handingOff" : undefined;
}

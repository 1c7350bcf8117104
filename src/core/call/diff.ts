import { mayDoubt } from "../../../machines/call.setup.js";
import { soon } from "../attempt.js";
import { compare, describe, keepComparison } from "../changes/compare.js";
import { keepForUndo } from "../changes/undoable.js";
import { hasLostChange } from "../outcome/reverted.js";
import { noteChange } from "../outcome/takeBack.js";
import type { Runtime } from "../runtime.js";
import type { ValidCall } from "./call.js";

export function diffPage(call: ValidCall, runtime: Runtime): void {
  const facts = call.facts();
  const diff = compare(call, runtime);
  // An outcome may be confirmed and yet have no effect, and the app then reloads the old values.
  const isLost = (): unknown =>
    facts.expect === undefined ? hasLostChange(call, runtime) : diff.isTakenBack;
  if (mayDoubt(facts) && isLost()) return call.send({ type: "expect.doubted" });
  const changes = describe(diff, call, runtime);
  call.note({ values: changes.values });
  const canUndo = keepForUndo(call, runtime, diff);
  keepComparison(call, diff, runtime);
  noteChange(call, diff, runtime);
  if (call.held.found.owner.presence === "crashed") {
    const detail = "The component that declares the action crashed during the call.";
    call.send({ type: "warning", detail });
  }
  // After the chart has published the state: a stop that it provokes still counts.
  soon(() => call.send({ type: "diff.done", ...changes, canUndo }));
}

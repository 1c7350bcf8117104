import { createApproval } from "../approval/approval.js";
import { createHandoff } from "../approval/handoff.js";
import { soon } from "../attempt.js";
import type { CleanUp } from "../chart.js";
import type { Runtime } from "../runtime.js";
import type { Approval, ValidCall } from "./call.js";

/** After an invalid edit, the prompt is still open from the first time. */
export function askPerson(call: ValidCall, runtime: Runtime): CleanUp {
  return open((call.held.approval ??= createApproval(call, runtime)));
}

export function handOff(call: ValidCall, runtime: Runtime): CleanUp {
  // Asking the person to do the same thing twice could have it done twice.
  const unlock = runtime.locks.add(call.actionId, call.held.found.row, Infinity);
  const close = open(createHandoff(call, runtime));
  return () => {
    unlock();
    close();
  };
}

function open(prompt: Pick<Approval, "ask" | "close">): CleanUp {
  let isClosed = false;
  // After the chart has published the state, so that a handler which answers at once finds it.
  soon(() => isClosed || prompt.ask());
  return () => {
    isClosed = true;
    prompt.close();
  };
}

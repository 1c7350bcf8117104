import { type ApprovalNeeds, createApproval } from "../approval/approval.js";
import { createHandoff, type HandoffNeeds } from "../approval/handoff.js";
import { soon } from "../attempt.js";
import { messageOf } from "../json/text.js";
import type { ValidCall } from "./call.js";
import type { CleanUp } from "./runner.js";

export function askPerson(call: ValidCall, runtime: ApprovalNeeds): CleanUp {
  return openPrompt(call, runtime, () => (call.held.approval ??= createApproval(call, runtime)));
}

export function handOff(call: ValidCall, runtime: HandoffNeeds): CleanUp {
  // Asking the person to do the same thing twice could have it done twice.
  const unlock = runtime.locks.add(call.actionId, call.held.found.row, Infinity);
  const close = openPrompt(call, runtime, () => createHandoff(call, runtime));
  return () => {
    unlock();
    close();
  };
}

function openPrompt(
  call: ValidCall,
  runtime: Pick<ApprovalNeeds, "report">,
  create: () => { ask: () => void; close: () => void },
): CleanUp {
  let isClosed = false;
  // After an invalid edit, the prompt is still open from the first time.
  let prompt: ReturnType<typeof create> | undefined = call.held.approval;

  function ask(): void {
    if (!isClosed) (prompt = create()).ask();
  }

  // After the chart has published the state, so that a handler which answers at once finds it.
  soon(() => {
    try {
      ask();
    } catch (thrown) {
      runtime.report(thrown);
      call.send({ type: "effect.threw", detail: messageOf(thrown) });
    }
  });
  return () => {
    isClosed = true;
    prompt?.close();
  };
}

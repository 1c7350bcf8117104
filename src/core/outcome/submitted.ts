// What a call knows of the form that it submits.
import type { Call } from "../call/call.js";
import type { Submitting } from "../ports.js";
import type { Runtime } from "../runtime.js";
import { savesOf, type Tried } from "./judgeRequests.js";

/** The calls that have submitted a form, and have not ended. */
const live = new Set<Call>();

export function submitting(call: Call): Submitting {
  const { requests } = call.held;
  let earlier: Tried[] = [];
  const own = (): Tried[] =>
    (requests ? savesOf(requests) : []).filter((it) => !earlier.includes(it));
  return {
    begin() {
      if (!requests) return;
      // What a form posts while it is filled in, it posts to check a value or to look one up.
      requests.checks = requests.list.flatMap(({ sent }) => (sent.method === "POST" ? sent : []));
      earlier = requests.list.filter(({ sent }) => sent.method !== "POST");
      requests.list = [...earlier];
    },
    hasSent: () => own().length > 0,
    isPending: () => own().some(({ sent }) => sent.status === undefined),
    follow(submission) {
      call.held.submission = submission;
      live.add(call);
      void call.entry.receipt.then(() => live.delete(call));
    },
  };
}

/**
 * The end of an earlier call whose form this call would use. The answer to that call may empty the
 * form, or show errors in it.
 */
export function formInUse(
  { actionId }: Call,
  { registry }: Pick<Runtime, "registry">,
): Promise<unknown> | undefined {
  for (const { held, entry } of live) {
    if (entry.info.receipt) continue;
    for (const { element } of registry.actions.get(actionId)?.values() ?? []) {
      // The arguments have not been read yet, and Enter is the key that would submit.
      if (element?.formUse?.({ key: "Enter" })?.form === held.submission?.form)
        return entry.receipt;
    }
  }
  return undefined;
}

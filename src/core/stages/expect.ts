import type { CallEvent } from "../../../machines/call.types.js";
import { attempt } from "../attempt.js";
import type { ValidCall } from "../calls/call.js";
import type { Occasion } from "../calls/provide.js";
import { isObject } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { readRecord } from "./readRecord.js";

// A check that itself causes a commit would spin without ever yielding to the deadline's timer.
const MAX_WAKES_PER_POLL = 100;

export function check(call: ValidCall, { event: cause }: Occasion): void {
  call.wakes = cause.type === "page.changed" ? (call.wakes ?? 0) + 1 : 0;
  if (call.wakes > MAX_WAKES_PER_POLL) return;
  ask(call, (event) => {
    // A repeated "not yet" would only flood the inspector.
    const isNews = event.type !== "expect.unmet" || (event.detail ?? null) !== lastReason(call);
    if (isNews) call.send(event);
  });
}

/** Only a synchronous answer counts here: nothing is left to wait with. */
export function checkAtDeadline(call: ValidCall): void {
  let answer: CallEvent | undefined;
  ask(call, (event) => (answer = event));
  const detail = lastReason(call) ?? (answer ? undefined : "the check gave no yes in time");
  if (answer && (answer.type !== "expect.unmet" || answer.detail)) call.send(answer);
  else call.send({ type: "expect.unmet", ...(detail && { detail }) });
}

function lastReason(call: ValidCall): string | null {
  return call.actor.getSnapshot().context.problem;
}

function ask(call: ValidCall, onAnswer: (event: CallEvent) => void): void {
  const quote = (text: unknown): string => call.secrets.quote(messageOf(text));
  const expectation = call.found.owner.declared.expect ?? call.expectation;
  attempt<unknown>(
    () =>
      expectation?.check({
        args: call.args.output,
        data: call.result,
        record: (id, type) => readRecord(call, String(id), type),
      }),
    (answer) => {
      if (answer === true) return onAnswer(metEvent(call, expectation?.desc));
      if (isObject(answer) && "fail" in answer) {
        return onAnswer({ type: "expect.broken", detail: quote(answer.fail) });
      }
      if (!answer) return onAnswer({ type: "expect.unmet" });
      const detail =
        typeof answer === "string"
          ? quote(answer)
          : "`check` must return true, not merely a truthy value";
      onAnswer({ type: "expect.unmet", detail });
    },
    (thrown) => onAnswer({ type: "expect.unmet", detail: `\`check\` threw: ${quote(thrown)}` }),
  );
}

/** The check comes from the latest render, which may by now promise something else. */
function metEvent(call: ValidCall, desc: string | undefined): CallEvent {
  const isAsPromised = desc === undefined || desc === call.actor.getSnapshot().context.expect;
  return isAsPromised
    ? { type: "expect.met" }
    : { type: "expect.met", expect: call.secrets.quote(desc) };
}

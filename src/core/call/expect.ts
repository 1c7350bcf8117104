import { isOffScreen } from "../actions/owner.js";
import type { Runtime } from "../runtime.js";
import { type Answer, askCheck, type AskNeeds } from "./askCheck.js";
import type { ValidCall } from "./call.js";
import { witnessesOf } from "./witnesses.js";

export type CheckNeeds = AskNeeds & Pick<Runtime, "registry" | "policies">;

const OFF_SCREEN =
  "the component that declares it has unmounted, crashed, suspended or been hidden, so its last render cannot show the result";

const UNMOUNTED =
  "The app was unmounted during the call, so the expectation was judged on its last render.";

export function check(call: ValidCall, runtime: CheckNeeds): void {
  if (endIfRejected(call, runtime, false)) return;
  askCurrent(call, runtime, (answer) => {
    if (isDeferred(call)) return call.send({ type: "expect.deferred" });
    const { wakes } = call.facts();
    const { server } = call.held;
    // The server may apply a change some time after it has answered. The next poll sees the new rows.
    if (server?.wasRead && answer.type === "expect.unmet" && !wakes) server.refresh();
    // A repeated "not yet" would only flood the inspector.
    const isRepeat =
      answer.type === "expect.unmet" &&
      (answer.detail ? runtime.secrets.quote(answer.detail) : null) === call.facts().problem;
    if (!isRepeat) call.send(answer);
  });
}

/** Only a synchronous answer counts here: nothing is left to wait with. */
export function checkAtDeadline(call: ValidCall, runtime: CheckNeeds): void {
  let answer: Answer | undefined;
  askCurrent(call, runtime, (given) => (answer = given));
  if (isDeferred(call)) return call.send({ type: "expect.deferred" });
  if (answer?.type !== "expect.met" && endIfRejected(call, runtime, true)) return;
  if (answer && (answer.type !== "expect.unmet" || answer.detail)) return call.send(answer);
  const { problem, timeouts } = call.facts();
  const late = `the check did not return true within ${timeouts.expect.toLocaleString("en")} ms`;
  const detail = problem ?? (answer ? undefined : late);
  call.send({ type: "expect.unmet", ...(detail && { detail }) });
}

/** While the outcome is pending, the rows from the server are those from before the run. */
function isDeferred({ held, facts }: ValidCall): boolean {
  return Boolean(held.server?.wasRead && facts().isOutcomePending);
}

/** A form's errors may come from a server, long after the click that submitted it. */
function endIfRejected(
  { held, send }: ValidCall,
  { secrets }: CheckNeeds,
  isLastLook: boolean,
): boolean {
  const { element, declared } = held.found.owner;
  const rejection = !declared.handoff && element?.rejection(isLastLook);
  if (!rejection) return false;
  const error = rejection.toReceiptError(secrets);
  send(
    error ? { type: "run.rejected", error } : { type: "expect.broken", detail: rejection.message },
  );
  return true;
}

/** Asks the latest render or, if the component has left the screen, what can stand in for it. */
export function askCurrent(
  call: ValidCall,
  runtime: CheckNeeds,
  onAnswer: (answer: Answer) => void,
): void {
  const { found, promised } = call.held;
  const latest = found.owner.declared.expect ?? promised;
  if (!isOffScreen(found.owner)) return void askCheck(call, runtime, latest, onAnswer);

  // When the app unmounts as a whole, its last render is its final state. That takes a warning,
  // which a late result cannot give, and by then a crash cannot be told from an unmount.
  if (!runtime.policies.hasProvider() && !call.entry.info.receipt) {
    return void askCheck(call, runtime, latest, (answer) => {
      if (answer.type === "expect.met") call.send({ type: "warning", detail: UNMOUNTED });
      onAnswer(answer);
    });
  }

  const witnesses = witnessesOf(call, runtime.registry);
  function askNext(): void {
    const witness = witnesses.shift();
    if (!witness) return onAnswer({ type: "expect.unmet", detail: OFF_SCREEN });
    askCheck(call, runtime, witness, (answer) => {
      const isFinal = answer.type !== "expect.unmet" || (answer.detail && witnesses.length === 0);
      if (isFinal) onAnswer(answer);
      else askNext();
    });
  }
  askNext();
}

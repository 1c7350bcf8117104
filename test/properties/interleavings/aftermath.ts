// What must hold once every call of a scenario has ended.
import { getEventListeners } from "node:events";
import { settle } from "./browser.ts";

const PLAIN = { confirm: false };
const OBLIGING = { policyPace: "sync", verdicts: ["allow"], runPace: "sync", run: "nothing" };

/** A provider that has gone denies reads too, so a model is then told only how its call ended. */
export function isFrom(given, whole) {
  const endOf = ({ ok, ran, error, changed }) => String([ok, ran, error?.code, changed?.observed]);
  return given === whole || (given.withheld !== undefined && endOf(given) === endOf(whole));
}

export function checkDeliveries({ referee }, deliveries) {
  for (const { callId, isConflict, receipt } of deliveries) {
    const isRight = isConflict
      ? ["CALL_ID_CONFLICT", "CANCELLED"].includes(receipt?.error?.code) && !receipt.ran
      : receipt !== undefined && isFrom(receipt, referee.callOf(callId).receipt);
    if (!isRight) referee.insist(false, callId, `was answered with ${JSON.stringify(receipt)}`);
  }
}

/**
 * Restores the page and calls each run's row again, with nothing to stop it. A lock, a place in the
 * queue or a closed policy that was left behind makes that call fail.
 */
export async function checkCallable(app, moves, runs, fault) {
  if (app.isDisposed || runs.length === 0) return;
  const slots = new Set(runs.map(({ declared }) => declared.slot));
  for (const slot of slots) app.mount(slot, PLAIN);
  // Twice, because a transition that is still pending may crash the tree that the first one shows.
  for (let pass = 0; pass < 2; pass++) {
    moves.showAll({});
    await settle();
  }
  for (const { declared, record } of runs) {
    const call = { slot: declared.slot, record, amount: 1, behaviours: [OBLIGING] };
    const delivery = moves.call(call);
    await app.finishCalls();
    const { ok, error } = delivery.receipt ?? {};
    app.referee.insist(ok, declared.id, `${fault}: ${error?.message}`);
  }
}

export function checkNothingIsLeft({ referee, clock, sent, requests }) {
  const left = {
    timers: clock.timers.size,
    "open prompts": requests.filter(({ signal }) => !signal.aborted).length,
    "listeners to a signal": [...sent.values()].flatMap(({ controller }) =>
      getEventListeners(controller.signal, "abort"),
    ).length,
  };
  for (const [what, count] of Object.entries(left)) referee.insist(count === 0, count, what);
}

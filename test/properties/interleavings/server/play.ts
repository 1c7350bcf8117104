import { checkNothingIsLeft, isFrom } from "../aftermath.ts";
import { settle } from "../browser.ts";
import { finishCalls, onStage, playSteps, releaseAll } from "../stage.ts";
import { createApp } from "./app.ts";
import { lacksLateResult } from "./late.ts";
import { movesOf } from "./moves.ts";

/** A call that waits for its outcome lets the next one have its turn. */
function checkQueue({ referee }) {
  const open = [...referee.calls.values()].filter(({ receipt }) => !receipt);
  const isIdle = ({ actor, state }) =>
    state === "queued" || actor.getSnapshot().matches("diff.awaitingOutcome");
  const blocked = open.every(isIdle) && open.find(({ state }) => state === "queued");
  referee.insist(!blocked, blocked?.callId, "is queued, though no call is at work");
}

/** Plays a scenario to its end. Gives the broken promises, and what the referee knows of each call. */
export function play(scenario) {
  const app = createApp(scenario);
  const { executor, referee } = app;
  const deliveries = [];
  app.finishCalls = async () => {
    await settle();
    checkQueue(app);
    await finishCalls(app, deliveries);
  };
  executor.subscribe(({ call }) => call && referee.entered(call));

  return onStage(app, async () => {
    await playSteps(app, movesOf(app, deliveries), scenario);
    for (const { callId, receipt } of deliveries) {
      const isRight = receipt && isFrom(receipt, referee.calls.get(callId).receipt);
      referee.insist(isRight, callId, `was answered with ${JSON.stringify(receipt)}`);
    }

    const told = JSON.stringify(deliveries);
    await releaseAll(app);
    referee.insist(JSON.stringify(deliveries) === told, "A receipt", "changed after it was given");
    const calls = [...referee.calls.values()];
    for (const call of calls) {
      referee.insist(app.isDisposed || !lacksLateResult(call), call.callId, "has no late result");
    }
    checkNothingIsLeft(app);
    referee.finish();
    return { faults: referee.faults, calls, receipts: calls.map(({ receipt }) => receipt) };
  });
}

import { checkNothingIsLeft } from "../aftermath.ts";
import { finishCalls, onStage, playSteps, releaseAll } from "../stage.ts";
import { createApp } from "./app.ts";
import { movesOf } from "./moves.ts";

/** Plays a scenario to its end. With `alter`, the test of the referee puts a fault into each action. */
export function play(scenario, alter = (action) => action) {
  const app = createApp(scenario, alter);
  const { executor, referee } = app;
  const deliveries = [];
  app.finishCalls = () => finishCalls(app, deliveries);
  executor.subscribe(({ call }) => call && referee.entered(call));

  return onStage(app, async () => {
    await playSteps(app, movesOf(app, deliveries), scenario);
    await releaseAll(app);
    for (const { callId, receipt } of deliveries) referee.insist(receipt, callId, "did not end");
    checkNothingIsLeft(app);
    const calls = [...referee.calls.values()];
    const { writes } = app.store;
    return { faults: referee.faults, calls, writes, receipts: calls.map((it) => it.receipt) };
  });
}

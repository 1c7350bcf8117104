import { checkCallable, checkDeliveries, checkNothingIsLeft } from "./aftermath.ts";
import { createApp } from "./app.ts";
import { movesOf } from "./moves.ts";
import { finishCalls, onStage, playSteps, releaseAll } from "./stage.ts";

async function playAftermath(app, moves, deliveries) {
  const { referee } = app;
  checkDeliveries(app, deliveries);
  const given = [...deliveries];
  const told = JSON.stringify(given);

  const hungReads = referee.runs.filter(
    ({ callId, declared, outcome }) =>
      declared.kind === "read" &&
      !outcome &&
      referee.callOf(callId).receipt?.error?.code === "EXECUTION_TIMEOUT",
  );
  await checkCallable(app, moves, hungReads, "is a read that is locked after its time-out");

  // Answers that come after the end change nothing.
  await releaseAll(app);
  referee.insist(JSON.stringify(given) === told, "A receipt", "changed after it was given");

  const lastAndAborted = referee.runs.filter(
    (run) => run.signal.aborted || run === referee.runs.at(-1),
  );
  await checkCallable(app, moves, lastAndAborted, "cannot be called after its run settled");
  // The page is watched for a while after those calls too.
  await releaseAll(app);
  checkNothingIsLeft(app);
  referee.finish();
}

/** Plays a scenario to its end. Gives the broken promises, and what the referee knows of each call. */
export async function play(scenario) {
  const app = createApp(scenario);
  const { executor, referee } = app;
  const deliveries = [];
  const moves = movesOf(app, deliveries);
  app.finishCalls = () => finishCalls(app, deliveries);
  executor.subscribe(({ call }) => call && referee.entered(call));

  return onStage(app, async () => {
    await playSteps(app, moves, scenario);
    const receipts = executor.calls().map(({ receipt }) => receipt);
    const calls = [...referee.calls.values()];
    await playAftermath(app, moves, deliveries);
    return { faults: referee.faults, receipts, calls };
  });
}

// The promise that the last word on a call is true of the server, with no `outcome` declared.
import { FATES, TIMEOUTS } from "./scenario.ts";

/** Once everything has answered, gives the promises that were broken. */
export function* faultsOf(app) {
  for (const { message } of app.errors) yield `onError received: ${message}`;
  if (app.clock.timers.size > 0) yield "A timer is left";
  for (const call of app.calls.values()) {
    for (const fault of callFaults(call, app)) yield `${call.callId} ${fault}`;
  }
}

function* callFaults(call, app) {
  const { receipt, ranAt, behaviour } = call;
  if (!receipt) return yield "did not end";
  if (!ranAt) return yield* receipt.ok || receipt.ran ? ["misreports `ran`"] : [];
  yield* FATES[behaviour.fate].isStored ? storedFaults(call, app) : unstoredFaults(call, app);
}

const isUnknown = ({ receipt, late }) => !late && receipt.error?.code === "OUTCOME_UNKNOWN";

function* unstoredFaults(call, app) {
  const { receipt, late, behaviour, row, wanted, ranAt } = call;
  const { status } = FATES[behaviour.fate];
  // An undo may ask for what the server has already.
  if (app.server.versionsOf(row, ranAt).includes(wanted)) return;
  if (receipt.ok && status !== 200) yield "succeeded, though its request failed";
  else if ((late ?? receipt).ok && wasTelling(call, app))
    yield "stays a success, though the server lacks its change";
  if (status >= 400 && isUnknown(call)) yield "stays unknown, though the server refused it";
}

/** The executor reads no body, so an error inside a 200 has to show in a check, or as a rollback. */
function wasTelling({ runTime, answerTime, wasOvertaken }, { setup }) {
  const wasShown = setup.isOptimistic && (setup.refetches || answerTime > runTime);
  if (setup.hasResource || !wasShown) return setup.check !== "none";
  // The app shows no rollback of a save once a newer one of that row has begun.
  return !wasOvertaken;
}

function* storedFaults(call, { server, page, setup }) {
  const { receipt, late, behaviour, row, decidedAt, judgedAt, runTime, answerTime } = call;
  const { status } = FATES[behaviour.fate];
  // No success is reported that was not seen: another save may replace the change, or keep it off the page.
  if (server.versionsOf(row, decidedAt, judgedAt).length > 1) return;
  const isOffPage = !setup.isOptimistic || page.versionsOf(row, decidedAt).includes(call.previous);
  if (call.wasOvertaken && isOffPage && !setup.hasResource) return;
  if (late?.ok === false) yield "was corrected, though the server has its change";
  else if (!(late ?? receipt).ok && !isUnknown(call))
    yield "failed, though the server has its change";
  else if (status && !receipt.ok && answerTime - runTime < TIMEOUTS.outcome)
    yield "did not succeed, though the server accepted it in time";
}

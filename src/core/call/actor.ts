import { callMachine } from "../../../machines/call.js";
import { errorOf } from "../../../machines/call.setup.js";
import type { CallEffect, CallState, FeatureEffect } from "../../../machines/call.types.js";
import { type Receipt, toReceipt } from "../../../machines/receipt.js";
import { noteSubjects } from "../access/receipt.js";
import type { SentArgs } from "../args/read.js";
import { changesSinceRun } from "../changes/compare.js";
import { type Chart, type CleanUp, createChart, type Effects } from "../chart.js";
import { runFlow } from "../children/flow.js";
import { askForEachRow, matchRows, snapshotRows, validateRows } from "../children/many.js";
import { runRows } from "../children/runRows.js";
import { noteStanding } from "../children/standing.js";
import { sameJson } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { awaitWrites } from "../outcome/earlierWrites.js";
import { isUnknown } from "../outcome/late.js";
import { askOutcome, awaitOutcome } from "../outcome/outcome.js";
import { noteEnd } from "../outcome/repeats.js";
import { closeRequests } from "../outcome/requests.js";
import { type Log, openLog } from "../production/log.js";
import { fetchRows } from "../resources/fetchRows.js";
import type { Runtime } from "../runtime.js";
import { secretsOf } from "../secrets/learnSecrets.js";
import { admit, admitChanges, admitDetails } from "./admit.js";
import type { Call, ChildOrigin, Origin, Unstarted, ValidCall } from "./call.js";
import { askPerson, handOff } from "./confirm.js";
import { diffPage } from "./diff.js";
import { awaitCommit, check, checkAtDeadline, watchPage } from "./expect.js";
import { lookUp } from "./lookup.js";
import { askPolicy } from "./policy.js";
import { enqueue } from "./queue.js";
import { run, snapshotPage, watchRun } from "./run.js";
import { validate, validateEdit } from "./validate.js";

type CallChart = Chart<typeof callMachine, keyof typeof effects, Parameters<Effect>>;

type Effect = (call: ValidCall, runtime: Runtime) => CleanUp | void;

/** Picks the version of an effect for a call of many rows. */
function either(plain: Effect, { many }: { many: Effect }): Effect {
  return (call, runtime) => (!call.row && call.facts().isMany ? many : plain)(call, runtime);
}

/** What each effect that `callMachine` names does, in the order of a call. */
const effects: Effects<CallEffect | FeatureEffect, Parameters<Effect>> = {
  enqueue,
  lookUp,
  validate: either(validate, { many: validateRows }),
  askPolicy: either(askPolicy, { many: askForEachRow }),
  matchRows,
  awaitWrites,
  fetchRows,
  askPerson,
  validateEdit,
  closePrompt: ["askPerson", "handOff"],
  snapshotPage: either(snapshotPage, { many: snapshotRows }),
  watchRun,
  run,
  closeRequests,
  runFlow,
  runRows,
  handOff,
  abortRun: ["run", "runFlow", "runRows"],
  askOutcome,
  awaitCommit,
  watchPage,
  stopWatching: ["awaitCommit", "watchPage", "matchRows", "fetchRows"],
  check,
  checkAtDeadline,
  diffPage,
  // A crash after that point belongs to a later call.
  releaseQueue: ["enqueue", "snapshotPage"],
  awaitOutcome,
};

/** Creates one call's actor, keeps its timeline, and gives it a receipt however the actor ends. */
export function createCall(
  runtime: Runtime,
  origin: Origin,
  sent: SentArgs,
  createChild: (parent: Call, origin: ChildOrigin, args: unknown) => Unstarted,
): Unstarted {
  const { callId, actionId, caller, history, parent, undoes } = origin;
  const identity = { callId, caller, actionId, ...(parent && { flowCallId: parent.callId }) };
  const chart = createChart(callMachine, effects, runtime, {
    name: `${actionId} (${callId})`,
    input: { ...identity, timeouts: runtime.timeouts },
    parent: parent?.actor,
  });
  const { actor } = chart;
  const entry = history.add({
    ...identity,
    actor,
    timeline: [],
    ...(undoes !== undefined && { undoes }),
  });

  const call: Call = {
    ...origin,
    actor,
    entry,
    held: { sent },
    facts: () => actor.getSnapshot().context,
    send(report) {
      if (chart.isLive()) admit(report, call, runtime).forEach(chart.send);
    },
    note(details) {
      const { late, rows, ...others } = admitDetails(details, secretsOf(call, runtime));
      Object.assign(entry, others);
      // Subscribers hear of it with the receipt or the late result that follows.
      if (rows) entry.info = { ...entry.info, rows };
      if (!late) return;
      if (entry.info.receipt) runtime.secrets.vault?.retire(call);
      log?.(late);
      history.update(entry, { ...entry.info, late });
      runtime.notify();
    },
    createChild: (child, args) => createChild(call, child, args),
  };
  const log = openLog(call, runtime);
  return { call, start: (onEnd) => follow(call, chart, runtime, log, onEnd) };
}

function follow(
  call: Call,
  chart: CallChart,
  runtime: Runtime,
  log: Log | undefined,
  onEnd?: (receipt: Receipt) => void,
): void {
  const { actor, entry, history, signal } = call;
  const { secrets, now } = runtime;
  const cancel = (): void => call.send({ type: "cancel" });
  let value: unknown;
  let progress: unknown;
  let transitionAt = entry.since;

  function enter(state: CallState, receipt?: Receipt): void {
    const timeline = [...entry.info.timeline, { state, at: entry.since }];
    history.update(entry, { ...entry.info, timeline, ...(receipt && { receipt }) });
  }

  // Ahead of the effects, so that the time they take counts for their own state.
  actor.subscribe({ next: () => (transitionAt = now()), error() {} });
  // Optional calls, because `call` never throws, even when given a controller for its signal.
  signal?.addEventListener?.("abort", cancel);
  chart.start([call as ValidCall, runtime], {
    // A run that has finished keeps its signal, which the app may have passed to later work.
    outlasting: "run",
    onThrow: (thrown) => call.send({ type: "effect.threw", detail: messageOf(thrown) }),
    onStep(snapshot) {
      // Progress renews the deadline, from which the devtools count down.
      if (snapshot.context.progress !== progress && snapshot.matches({ run: "running" }))
        entry.since = transitionAt;
      progress = snapshot.context.progress;
      if (sameJson(snapshot.value, value)) return;
      value = snapshot.value;
      entry.since = transitionAt;
      const state = (
        typeof value === "string" ? value : Object.keys(snapshot.value)[0]
      ) as CallState;
      if (state !== entry.info.timeline.at(-1)?.state) enter(state);
    },
    onEnd({ output }) {
      const receipt = output ?? receiptOfStopped(call, runtime);
      signal?.removeEventListener?.("abort", cancel);
      noteStanding(call, runtime);
      noteEnd(call, receipt.ok, runtime);
      noteSubjects(call, receipt, runtime);
      log?.();
      entry.resolve(receipt);
      onEnd?.(receipt);
      secrets.vault?.retire(call, isUnknown(receipt));
      entry.since = now();
      enter(receipt.ok ? "succeeded" : "failed", receipt);
      if (call.facts().ran) runtime.notify();
    },
  });
}

/** For an actor that was stopped from outside, and so has no output. */
function receiptOfStopped(call: Call, runtime: Runtime): Receipt {
  const facts = call.facts();
  const changes =
    facts.ran && admitChanges(changesSinceRun(call as ValidCall, runtime), runtime.secrets);
  return toReceipt({ ...facts, ...changes, error: errorOf("CANCELLED", facts) });
}

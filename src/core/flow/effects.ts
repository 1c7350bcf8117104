import type { FlowEffect, FlowEvent } from "../../../machines/flow.types.js";
import type { JsonObject } from "../../../machines/json.js";
import type { Receipt } from "../../../machines/receipt.js";
import { type Directory, REACHES_ITSELF } from "../actions/availability.js";
import type { Args, FlowStep } from "../actions/declaration.js";
import { locate } from "../actions/locate.js";
import { rowIn } from "../args/rowIn.js";
import { isThenable, soon } from "../attempt.js";
import { isInsideFlow, type StartStep, type ValidCall } from "../call/call.js";
import type { CleanUp, Effects } from "../call/runner.js";
import { messageOf } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import { isLoading } from "./loading.js";

export type FlowNeeds = Directory & Pick<Runtime, "changes" | "uis">;

/** A live flow. Which step it is at is in its actor alone. */
export interface FlowRun {
  readonly call: ValidCall;
  /** The steps as they were when the flow began. */
  readonly steps: readonly FlowStep[];
  readonly receipts: Receipt[];
  readonly index: () => number;
  readonly waitsForLoad: () => boolean;
  readonly send: (event: FlowEvent) => void;
  readonly startStep: StartStep;
  /** The current step's real arguments. */
  args?: Args | undefined;
}

/** What each effect that `flowMachine` names does. */
export const effects: Effects<FlowEffect, [FlowRun, FlowNeeds]> = {
  planStep,
  watchPage: ({ send }, { changes }) => changes.on(() => send({ type: "page.changed" })),
  stopWatching: ["watchPage"],
  findAction,
  callStep,
  cancelStep: ["callStep"],
};

function planStep(flow: FlowRun, { report }: FlowNeeds): void {
  const { call, send } = flow;
  const first = currentStep(flow);
  const latest = call.held.found.owner.declared.steps?.[flow.index()];
  const { args, when = true, timeout } = latest?.action === first.action ? latest : first;

  try {
    if (!answerOf(when, flow, report)) return send({ type: "plan.skip" });
    flow.args = answerOf(args, flow, report);
    send({ type: "plan.ready", ...(timeout !== undefined && { timeout }) });
  } catch (thrown) {
    send({ type: "plan.threw", detail: `Its \`when\` or \`args\` threw: ${messageOf(thrown)}` });
  }
}

/** The value of a `when`, `args` or `result`, which may be a function of the flow so far. */
export function answerOf<Value>(
  option: Value | ((args: Args, receipts: Receipt[]) => Value),
  { call, receipts }: FlowRun,
  report: FlowNeeds["report"],
): Value {
  const answer = option instanceof Function ? option(call.held.args.output, receipts) : option;
  if (!isThenable(answer)) return answer;
  // No state waits for a promise here, and as a `when` it would always count as true.
  answer.then(undefined, report);
  throw new Error("it must answer synchronously");
}

function findAction(flow: FlowRun, directory: FlowNeeds): void {
  const { action } = currentStep(flow);
  const row = rowIn(flow.args as JsonObject | undefined);
  // After the chart has published the state: a stop that it provokes keeps the step from starting.
  soon(() => {
    const { refusal } = locate(directory, action, row);
    // Waiting cannot undo a circle, so the step is called at once, and refused.
    const isCircle =
      refusal?.detail === REACHES_ITSELF || isInsideFlow({ flow: flow.call }, action);
    if (!refusal || isCircle) return flow.send({ type: "action.ready" });
    const loading = isLoading(directory);
    // Only a change is news. A repeat would flood the inspector.
    if (loading !== flow.waitsForLoad())
      flow.send({ type: loading ? "page.loading" : "page.loaded" });
  });
}

function callStep(flow: FlowRun): CleanUp {
  const { call, args, receipts, send } = flow;
  const { action } = currentStep(flow);
  const stop = new AbortController();
  const options = { caller: call.caller, signal: stop.signal };
  const step = { flow: call, callId: `${call.callId}/${flow.index() + 1}` };
  // Not within the flow's own transition: a stop would wait in its mailbox until the step had run.
  void Promise.resolve()
    .then(() => flow.startStep(action, args, options, step))
    .then((receipt) => {
      receipts.push(receipt);
      for (const warning of receipt.warnings ?? []) {
        call.send({ type: "warning", detail: `Step "${action}": ${warning}` });
      }
      if (receipt.ok) return send({ type: "step.succeeded" });
      const { code, message } = receipt.error;
      send({ type: "step.failed", ran: receipt.ran, detail: `${code}: ${message}` });
    });
  return () => stop.abort();
}

function currentStep({ steps, index }: FlowRun): FlowStep {
  return steps[index()] as FlowStep;
}

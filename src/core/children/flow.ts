import { flowMachine } from "../../../machines/flow.js";
import type { FlowEffect, FlowEvent } from "../../../machines/flow.types.js";
import type { JsonObject } from "../../../machines/json.js";
import type { Receipt } from "../../../machines/receipt.js";
import { REACHES_ITSELF } from "../actions/availability.js";
import type { Args, FlowStep } from "../actions/declaration.js";
import { locate } from "../actions/locate.js";
import { rowIn } from "../args/rowIn.js";
import { isThenable, soon } from "../attempt.js";
import { admitTexts } from "../call/admit.js";
import type { ValidCall } from "../call/call.js";
import { keepResult } from "../call/run.js";
import { type CleanUp, createChart, type Effects } from "../chart.js";
import { clip, messageOf } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import { callChild, isInsideFlow } from "./child.js";
import { isLoading } from "./loading.js";

/** A live flow. Which step it is at is in its actor alone. */
interface FlowRun {
  readonly call: ValidCall;
  /** The steps as they were when the flow began. */
  readonly steps: readonly FlowStep[];
  readonly receipts: Receipt[];
  readonly index: () => number;
  readonly waitsForLoad: () => boolean;
  readonly send: (event: FlowEvent) => void;
  /** The current step's real arguments. */
  args?: Args | undefined;
}

const MAX_NAME = 100;

/** What each effect that `flowMachine` names does. */
const effects: Effects<FlowEffect, [FlowRun, Runtime]> = {
  planStep,
  watchPage: ({ send }, { changes }) => changes.on(() => send({ type: "page.changed" })),
  stopWatching: ["watchPage"],
  findAction,
  callStep,
  cancelStep: ["callStep"],
};

/** Starts the actor that steps through a flow. The returned function stops it. */
export function runFlow(call: ValidCall, runtime: Runtime): CleanUp {
  const { callId } = call;
  const { secrets, timeouts } = runtime;
  const steps = call.held.found.owner.declared.steps ?? [];
  const actions = steps.map(({ action }) => clip(action, MAX_NAME));
  const chart = createChart(flowMachine, effects, runtime, {
    name: `${call.actionId} steps (${callId})`,
    input: { callId, actions, timeout: timeouts.expect, loadTimeout: timeouts.run },
    parent: call.actor,
  });
  const { actor } = chart;
  const flow: FlowRun = {
    call,
    steps,
    receipts: [],
    index: () => actor.getSnapshot().context.index,
    waitsForLoad: () => actor.getSnapshot().matches({ awaitAction: "loading" }),
    send: (event) => chart.send(admitTexts(event, secrets)),
  };

  function end(
    type: "flow.succeeded" | "flow.failed" | "flow.stopped",
    detail?: string | null,
  ): void {
    call.send({ type, steps: actor.getSnapshot().context.steps, ...(detail && { detail }) });
  }

  function succeed(): void {
    const { result } = call.held.found.owner.declared;
    try {
      keepResult(call, answerOf(result, flow, runtime.report));
    } catch (thrown) {
      const cause = `Every step succeeded, but the flow's \`result\` threw: ${messageOf(thrown)}`;
      return end("flow.failed", cause);
    }
    if (result) call.send({ type: "run.returned", result: call.held.result });
    end("flow.succeeded");
  }

  chart.start([flow, runtime], {
    onThrow(thrown) {
      end("flow.failed", messageOf(thrown));
      actor.stop();
    },
    // A flow's call has no deadline, so it must be told of the end however the actor ends.
    onEnd({ value, output }) {
      if (value === "succeeded") succeed();
      else end(value === "failed" ? "flow.failed" : "flow.stopped", output?.failure);
    },
  });
  return () => flow.send({ type: "stop" });
}

function planStep(flow: FlowRun, { report }: Runtime): void {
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
function answerOf<Value>(
  option: Value | ((args: Args, receipts: Receipt[]) => Value),
  { call, receipts }: FlowRun,
  report: Runtime["report"],
): Value {
  const answer = option instanceof Function ? option(call.held.args.output, receipts) : option;
  if (!isThenable(answer)) return answer;
  // No state waits for a promise here, and as a `when` it would always count as true.
  answer.then(undefined, report);
  throw new Error("it must answer synchronously");
}

function findAction(flow: FlowRun, directory: Runtime): void {
  const { action } = currentStep(flow);
  const row = rowIn(flow.args as JsonObject | undefined);
  // After the chart has published the state: a stop that it provokes keeps the step from starting.
  soon(() => {
    const { refusal } = locate(directory, action, row);
    // Waiting cannot undo a circle, so the step is called at once, and refused.
    const isCircle = refusal?.detail === REACHES_ITSELF || isInsideFlow(flow.call, action);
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

  function conclude(receipt: Receipt): void {
    receipts.push(receipt);
    for (const warning of receipt.warnings ?? []) {
      call.send({ type: "warning", detail: `Step "${action}": ${warning}` });
    }
    const edit = receipt.args && { args: receipt.args };
    if (receipt.ok) return send({ type: "step.succeeded", ...edit });
    const { code, message } = receipt.error;
    send({ type: "step.failed", ran: receipt.ran, detail: `${code}: ${message}`, ...edit });
  }

  const step = { name: flow.index() + 1, actionId: action, args, history: call.history };
  return callChild(call, step, ({ entry }) => void entry.receipt.then(conclude));
}

function currentStep({ steps, index }: FlowRun): FlowStep {
  return steps[index()] as FlowStep;
}

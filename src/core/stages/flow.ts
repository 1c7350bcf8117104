import { type AnyActorRef, createActor } from "xstate";
import { flowMachine } from "../../../machines/flow.js";
import type { FlowContext, FlowEffect, FlowEvent } from "../../../machines/flow.types.js";
import type { JsonObject } from "../../../machines/json.js";
import type { Receipt } from "../../../machines/receipt.js";
import { REACHES_ITSELF } from "../actions/availability.js";
import type { Args, FlowStep } from "../actions/declaration.js";
import { locate } from "../actions/locate.js";
import { rowIn } from "../args/parse.js";
import { isThenable, soon } from "../attempt.js";
import type { ValidCall } from "../calls/call.js";
import { type Occasion, provideEffects, runEffects } from "../calls/provide.js";
import { startCall } from "../calls/start.js";
import { messageOf } from "../json/text.js";
import { isInsideFlow } from "./lookup.js";
import { stopWatching } from "./watch.js";

/** What a live flow's effects hand to one another. */
interface FlowRun {
  readonly call: ValidCall;
  /** The steps as they were when the flow began. */
  readonly steps: readonly FlowStep[];
  readonly receipts: Receipt[];
  readonly stepStop: AbortController;
  readonly send: (event: FlowEvent) => void;
  planned?: { action: string; args: Args | undefined; callId: string };
  stopWatching?: (() => void) | undefined;
}

type Outcome = "succeeded" | "failed" | "stopped";

const liveFlows = new WeakMap<AnyActorRef, FlowRun>();

let machine: typeof flowMachine | undefined;

export function runFlow(call: ValidCall): void {
  const { page, callId } = call;
  const steps = call.found.owner.declared.steps ?? [];
  machine ??= flowMachine.provide({
    actions: provideEffects<FlowEffect, FlowRun, FlowContext>(liveFlows, {
      planStep,
      watchPage,
      stopWatching,
      findAction,
      callStep,
      cancelStep: ({ stepStop }) => stepStop.abort(),
    }),
  });

  const name = `${call.actionId} steps (${callId})`;
  const actor = createActor(machine, {
    id: name,
    input: { callId, actions: steps.map(({ action }) => action), timeout: page.timeouts.expect },
    clock: page.clock,
    ...(page.inspection && { inspect: page.inspection(name, call.actor) }),
  });
  const send = (event: FlowEvent): void => {
    if (liveFlows.has(actor)) actor.send(event);
  };
  const flow: FlowRun = { call, steps, receipts: [], stepStop: new AbortController(), send };
  liveFlows.set(actor, flow);

  /** A flow's call has no deadline, so it must hear of the end however the actor ends. */
  function end(type: `flow.${Outcome}`, detail?: string | null): void {
    if (!liveFlows.delete(actor)) return;
    stopWatching(flow);
    flow.stepStop.abort();
    call.send({ type, steps: actor.getSnapshot().context.steps, ...(detail && { detail }) });
  }

  call.running = new AbortController();
  call.running.signal.addEventListener("abort", () => send({ type: "stop" }));
  runEffects(actor, (thrown) => {
    page.report(thrown);
    end("flow.failed", call.secrets.quote(messageOf(thrown)));
  });
  actor.subscribe({
    next({ output, value }) {
      if (output) end(`flow.${value as Outcome}`, output.failure);
    },
    complete: () => end("flow.stopped"),
  });
  actor.start();
}

function planStep(flow: FlowRun, { context: { index } }: Occasion<FlowContext>): void {
  const { call, receipts, send } = flow;
  const first = flow.steps[index] as FlowStep;
  const latest = call.found.owner.declared.steps?.[index];
  const { action, args, when = true } = latest?.action === first.action ? latest : first;

  function answerOf<Value>(option: Value | ((args: Args, receipts: Receipt[]) => Value)): Value {
    const answer = option instanceof Function ? option(call.args.output, receipts) : option;
    if (!isThenable(answer)) return answer;
    // A promise is truthy, so the step would run whatever it resolves to.
    answer.then(undefined, call.page.report);
    throw new Error("it must answer synchronously");
  }

  try {
    if (!answerOf(when)) return send({ type: "plan.skip" });
    flow.planned = {
      action,
      args: answerOf(args),
      callId: `${call.callId}/${index + 1}`,
    };
    send({ type: "plan.ready" });
  } catch (thrown) {
    const detail = `Its \`when\` or \`args\` threw: ${call.secrets.quote(messageOf(thrown))}`;
    send({ type: "plan.threw", detail });
  }
}

function watchPage(flow: FlowRun): void {
  flow.stopWatching = flow.call.page.changes.on(() => flow.send({ type: "page.changed" }));
}

function findAction({ call, planned, send }: FlowRun): void {
  if (!planned) return;
  // After the chart has published the state: a stop that it provokes keeps the step from starting.
  soon(() => {
    const { refusal } = locate(call.page, planned.action, rowIn(planned.args as JsonObject));
    // Waiting cannot undo a circle, so the step is called at once, and refused.
    const isCircle =
      refusal?.detail === REACHES_ITSELF || isInsideFlow({ flow: call }, planned.action);
    if (!refusal || isCircle) send({ type: "action.ready" });
  });
}

function callStep({ call, planned, receipts, stepStop, send }: FlowRun): void {
  if (!planned) return;
  const { action, args, callId } = planned;
  const options = { caller: call.caller, signal: stepStop.signal };
  const start = (): Promise<Receipt> =>
    startCall(call.page, action, args, options, { flow: call, callId });
  // Not within the flow's own transition: a stop would wait in its mailbox until the step had run.
  void Promise.resolve()
    .then(start)
    .then((receipt) => {
      receipts.push(receipt);
      for (const warning of receipt.warnings ?? [])
        call.warnings.push(`Step "${action}": ${warning}`);
      if (receipt.ok) return send({ type: "step.succeeded" });
      const { code, message } = receipt.error;
      send({ type: "step.failed", ran: receipt.ran, detail: `${code}: ${message}` });
    });
}

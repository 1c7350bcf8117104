import { createActor } from "xstate";
import { flowMachine } from "../../../machines/flow.js";
import type { FlowEvent } from "../../../machines/flow.types.js";
import type { StartStep, ValidCall } from "../call/call.js";
import { type CleanUp, deferEffects, runEffects } from "../call/runner.js";
import { clip, messageOf } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import { answerOf, effects, type FlowNeeds, type FlowRun } from "./effects.js";

type Outcome = "succeeded" | "failed" | "stopped";

const MAX_NAME = 100;

let machine: typeof flowMachine | undefined;

/** Starts the actor that steps through a flow. The returned function stops it. */
export function startFlow(
  call: ValidCall,
  runtime: FlowNeeds & Pick<Runtime, "timeouts" | "clock" | "inspection" | "secrets">,
  startStep: StartStep,
): CleanUp {
  const { callId } = call;
  const { inspection, secrets, timeouts } = runtime;
  const steps = call.held.found.owner.declared.steps ?? [];
  const name = `${call.actionId} steps (${callId})`;
  const actions = steps.map(({ action }) => clip(action, MAX_NAME));
  const actor = createActor((machine ??= flowMachine.provide({ actions: deferEffects(effects) })), {
    id: name,
    input: { callId, actions, timeout: timeouts.expect, loadTimeout: timeouts.run },
    clock: runtime.clock,
    ...(inspection && { inspect: inspection(name, call.actor) }),
  });

  function send(event: FlowEvent): void {
    if (actor.getSnapshot().status !== "active") return;
    actor.send("detail" in event ? { ...event, detail: secrets.quote(event.detail) } : event);
  }

  /** A flow's call has no deadline, so it must be told of the end however the actor ends. */
  function end(type: `flow.${Outcome}`, detail?: string | null): void {
    subscription.unsubscribe();
    cleanUp();
    call.send({ type, steps: actor.getSnapshot().context.steps, ...(detail && { detail }) });
  }

  function succeed(): void {
    const { result } = call.held.found.owner.declared;
    try {
      call.held.result = answerOf(result, flow, runtime.report);
    } catch (thrown) {
      const cause = `Every step succeeded, but the flow's \`result\` threw: ${messageOf(thrown)}`;
      return end("flow.failed", cause);
    }
    if (result) call.send({ type: "run.returned", result: call.held.result });
    end("flow.succeeded");
  }

  const index = (): number => actor.getSnapshot().context.index;
  const waitsForLoad = (): boolean => actor.getSnapshot().matches({ awaitAction: "loading" });
  const flow: FlowRun = { call, steps, receipts: [], index, waitsForLoad, send, startStep };
  const cleanUp = runEffects(actor, effects, [flow, runtime], (thrown) => {
    runtime.report(thrown);
    end("flow.failed", messageOf(thrown));
    actor.stop();
  });
  const subscription = actor.subscribe({
    next({ output, value }) {
      if (value === "succeeded") succeed();
      else if (output) end(`flow.${value as Outcome}`, output.failure);
    },
    complete: () => end("flow.stopped"),
  });
  actor.start();
  return () => send({ type: "stop" });
}

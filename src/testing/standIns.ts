import { type Actor, createActor, SimulatedClock } from "xstate";
import { callMachine } from "../../machines/call.js";
import type {
  CallContext,
  CallEffect,
  CallEvent,
  CallInput,
  FeatureEffect,
} from "../../machines/call.types.js";
import type { ErrorCode } from "../../machines/receipt.js";
import { type Route, ROUTES, SUCCESS } from "./routes.js";
import type { CallStatePath } from "./statePath.js";

/**
 * A state to stop in, or an error code to fail with. A stage's name leads to its main wait, such as
 * `"run"` to `run.running`.
 *
 * @example
 * const goal: CallGoal = "PERMISSION_DENIED";
 */
export type CallGoal = CallStatePath | ErrorCode;

type Effect = CallEffect | FeatureEffect;

type StandIn = (args: { context: CallContext; self: { send(event: CallEvent): void } }) => void;

/**
 * Effects that take `callMachine` to `goal`. A goal behind a deadline also needs the clock to pass it.
 *
 * For `CONFIRMATION_TIMEOUT`, `EXECUTION_TIMEOUT` and `awaitExpect.lastCheck`, pass the deadline
 * yourself.
 *
 * @example
 * const machine = callMachine.provide({ actions: { ...standInEffects("succeeded"), run: mine } });
 */
export function standInEffects(goal: CallGoal): Record<Effect, StandIn> {
  const route = { ...SUCCESS, ...routeTo(goal) };
  const effects = {} as Record<Effect, StandIn>;
  for (const name of Object.keys(SUCCESS) as Effect[]) {
    const answer = route[name];
    effects[name] = ({ context, self }) => {
      const event = typeof answer === "function" ? answer(context) : answer;
      if (event) self.send(event);
    };
  }
  return effects;
}

/**
 * A started actor of `callMachine` that stand-in effects have taken to `goal`, and its clock.
 *
 * @example
 * const { actor, clock } = callAt("confirm");
 * clock.increment(120_000);
 * actor.getSnapshot().output; // fails with CONFIRMATION_TIMEOUT
 */
export function callAt(
  goal: CallGoal,
  input?: Partial<CallInput>,
): { actor: Actor<typeof callMachine>; clock: SimulatedClock } {
  const clock = new SimulatedClock();
  const actor = createActor(callMachine.provide({ actions: standInEffects(goal) }), {
    input: { callId: "call-1", actionId: "action", ...input },
    clock,
  }).start();
  const { deadline } = routeTo(goal);
  if (deadline) clock.increment(actor.getSnapshot().context.timeouts[deadline]);
  return { actor, clock };
}

function routeTo(goal: CallGoal): Route {
  if (Object.hasOwn(ROUTES, goal)) return ROUTES[goal];
  throw new Error(
    `"${goal}" is not a state or an error code. Use ${Object.keys(ROUTES).join(", ")}.`,
  );
}

import type { StepResult } from "./receipt.js";

/**
 * The actions that the chart names and `flowMachine.provide({ actions })` implements.
 *
 * @example
 * const effect: FlowEffect = "callStep";
 */
export type FlowEffect =
  | "planStep"
  | "watchPage"
  | "stopWatching"
  | "findAction"
  | "callStep"
  | "cancelStep";

/**
 * What an actor of `flowMachine` starts with.
 *
 * @example
 * const input: FlowInput = { callId: "1", actions: ["open", "save"] };
 */
export interface FlowInput {
  /** The call that runs this flow. */
  callId: string;
  /** Each step's action id, in order. */
  actions: string[];
  /** How long a step waits for its action, in milliseconds. @default 2_000 */
  timeout?: number;
  /** How long it waits in all if the page is loading, in milliseconds. @default 30_000 */
  loadTimeout?: number;
}

/**
 * The facts that steer a flow.
 *
 * @example
 * const currentStep = ({ actions, index }: FlowContext) => actions[index];
 */
export interface FlowContext extends Required<FlowInput> {
  /** The position of the current step. */
  index: number;
  /** The current step's own `timeout`, which replaces the flow's. */
  stepTimeout?: number | undefined;
  steps: StepResult[];
  /** Which step failed, and why. */
  failure: string | null;
}

/**
 * What an effect, or the flow's call, tells `flowMachine`.
 *
 * @example
 * const skip: FlowEvent = { type: "plan.skip" };
 */
export type FlowEvent =
  | { type: "stop" }
  | { type: "plan.ready"; timeout?: number }
  | { type: "plan.skip" }
  | { type: "plan.threw"; detail: string }
  | { type: "page.changed" | "page.loading" | "page.loaded" | "action.ready" }
  | ({ type: "step.succeeded" } & Pick<StepResult, "args">)
  | ({ type: "step.failed"; detail: string } & Pick<StepResult, "ran" | "args">);

/**
 * How a flow ended. `failure` says which step failed, and why.
 *
 * @example
 * const output: FlowOutput = { steps: [{ action: "save", ok: true, ran: true }], failure: null };
 */
export interface FlowOutput {
  steps: StepResult[];
  failure: string | null;
}

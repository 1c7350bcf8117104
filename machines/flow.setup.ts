import { assign, setup } from "xstate";
import type { FlowContext, FlowEffect, FlowEvent, FlowInput, FlowOutput } from "./flow.types.js";
import { POLL_INTERVAL } from "./timeouts.js";

const provided = (): void => {};

const effects: Record<FlowEffect, () => void> = {
  planStep: provided,
  watchPage: provided,
  stopWatching: provided,
  findAction: provided,
  callStep: provided,
  cancelStep: provided,
};

export const flowSetup = setup({
  types: {} as { context: FlowContext; events: FlowEvent; input: FlowInput; output: FlowOutput },
  delays: {
    action: ({ context }) => context.stepTimeout ?? context.timeout,
    load: ({ context }) => Math.max(context.loadTimeout, context.stepTimeout ?? context.timeout),
    poll: POLL_INTERVAL,
  },
  guards: { isLastStep: ({ context }) => context.index >= context.actions.length - 1 },
  actions: {
    ...effects,
    advance: assign({ index: ({ context }) => context.index + 1 }),
    noteTimeout: assign({
      stepTimeout: ({ event }) => ("timeout" in event ? event.timeout : undefined),
    }),
    noteStep: assign(({ context: { actions, index, steps }, event }) => {
      const action = actions[index] ?? "";
      const ok = event.type === "step.succeeded";
      const edit = "args" in event && event.args && { args: event.args };
      return {
        steps: [...steps, { action, ok, ran: ok || ("ran" in event && event.ran), ...edit }],
        failure:
          "detail" in event ? `Step ${index + 1} ("${action}") failed. ${event.detail}` : null,
      };
    }),
  },
});

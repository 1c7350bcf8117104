import { setup } from "xstate";

export type GestureEffect = "close";

export type GestureEvent = {
  type: "pointer.pressed" | "person.acted" | "value.entered" | "gesture.interrupted";
};

const gestureSetup = setup({
  types: {} as { events: GestureEvent },
  delays: { reaction: 300, render: 0 },
  actions: { close: (): void => {} },
});

/** A widget sends no `input` event, so its change is the person's if it comes while this chart is not idle. */
export const gestureMachine = gestureSetup.createMachine({
  id: "gesture",
  description: "Follows the person's latest click or key in a form.",
  initial: "idle",
  on: {
    "pointer.pressed": ".dragging",
    "person.acted": ".reacting",
    "value.entered": ".rendering",
  },
  states: {
    idle: { description: "What changes now is the app's doing.", entry: "close" },
    dragging: { description: "The pointer is down, and may be moving a slider." },
    reacting: {
      description: "The control has a moment to take the value.",
      on: { "gesture.interrupted": "idle" },
      after: { reaction: "idle" },
    },
    rendering: {
      description: "The value has changed, and the app may yet rewrite it as it renders.",
      on: { "gesture.interrupted": "idle" },
      after: { render: "idle" },
    },
  },
});

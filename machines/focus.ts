import { setup } from "xstate";

export type FocusEffect = "listen" | "stopListening";

export type FocusEvent =
  | {
      type:
        | "call.started"
        | "calls.ended"
        | "providers.unmounted"
        | "agent.began"
        | "agent.finished"
        | "field.changed"
        | "field.displaced"
        | "field.restored"
        | "person.moved"
        | "person.finished"
        | "person.typed";
    }
  | { type: "script.tookFocus"; answersKey: boolean; isIntoEarlierDialog: boolean };

const provided = (): void => {};

const focusSetup = setup({
  types: {} as { events: FocusEvent },
  delays: { lateFocus: 3_000 },
  guards: {
    // A dialog that a call has opened may take the focus late, and that is no answer to an Enter.
    mayBeAnswer: ({ event }) => event.type === "script.tookFocus" && !event.isIntoEarlierDialog,
    answersKey: ({ event }) =>
      event.type === "script.tookFocus" && event.answersKey && !event.isIntoEarlierDialog,
  },
  actions: { listen: provided, stopListening: provided },
});

/** While it guards, only the person can move the focus out of the field in which they type. */
export const focusMachine = focusSetup.createMachine({
  id: "focus",
  description: "Keeps the person's keys in their field. A page has one, for all its executors.",
  type: "parallel",
  states: {
    field: {
      description: "Follows the person's field, if they have one.",
      initial: "undisturbed",
      states: {
        undisturbed: {
          description: "It has heard of every move of the focus.",
          on: { "field.displaced": "displaced" },
        },
        displaced: {
          description: "It has lost the focus unawares, and is owed either that or a blur.",
          on: { "field.restored": "undisturbed", "field.changed": "undisturbed" },
        },
      },
    },
    guard: {
      description: "Says whether the field is guarded.",
      initial: "off",
      states: {
        off: { description: "The focus is the app's to move.", on: { "call.started": "guarding" } },
        guarding: {
          description: "A call may be what moves the focus.",
          type: "parallel",
          entry: "listen",
          exit: "stopListening",
          on: { "providers.unmounted": "off" },
          states: {
            calls: {
              description: "Follows the calls.",
              initial: "running",
              states: {
                running: {
                  description: "A call has begun its run.",
                  on: { "calls.ended": "ended" },
                },
                ended: {
                  description:
                    "The app may still move the focus from a timer, or after an animation.",
                  on: { "call.started": "running" },
                  after: { lateFocus: "#focus.guard.off" },
                },
              },
            },
            agent: {
              description: "Follows the interactions of element tools and form tools.",
              initial: "resting",
              states: {
                resting: {
                  description: "Events are the person's.",
                  on: { "agent.began": "working" },
                },
                working: {
                  description:
                    "An interaction looks after the focus itself, and sends its own events.",
                  on: { "agent.finished": "resting" },
                },
              },
            },
            person: {
              description: "Follows what the person has done since the latest run began.",
              initial: "staying",
              states: {
                staying: {
                  description: "A field that the app focuses is the call's.",
                  on: { "person.moved": "moved" },
                },
                moved: {
                  description: "They have pointed or left their field, so such a field is theirs.",
                  on: { "call.started": "staying" },
                },
              },
            },
            move: {
              description: "Decides whether a script may take the focus from their field.",
              initial: "unwanted",
              states: {
                unwanted: {
                  description: "It may only in direct answer to their key.",
                  on: {
                    "person.finished": "due",
                    "script.tookFocus": { guard: "answersKey", target: "granted" },
                  },
                },
                due: {
                  description:
                    "They have finished the field, and the app may answer a little later.",
                  on: {
                    "script.tookFocus": { guard: "mayBeAnswer", target: "granted" },
                    "person.typed": "unwanted",
                    "call.started": "unwanted",
                  },
                },
                granted: {
                  description: "This move counts as the person's own.",
                  on: { "person.moved": "unwanted" },
                },
              },
            },
          },
        },
      },
    },
  },
});

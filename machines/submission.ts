import { submissionSetup } from "./submission.setup.js";

/** The wait for the app's answer to a submitted form. It runs inside a call's `run` state. */
export const submissionMachine = submissionSetup.createMachine({
  id: "submission",
  description: "The wait for the app's answer to a submitted form.",
  context: ({ input }) => ({ ...input, work: "none", isHandlerPending: false }),
  output: ({ context: { work } }) => ({ work }),
  initial: "committing",
  states: {
    committing: {
      description: "Lets React render what the submit handler did.",
      entry: "awaitCommit",
      exit: "stopWatching",
      on: { "ui.committed": "watching" },
      after: { commit: "watching" },
    },

    watching: {
      description: "Follows what the form shows, for as long as the app seems to be at work.",
      entry: "watchForm",
      exit: "stopWatching",
      on: { "form.accepted": "accepted", "form.rejected": "settling" },
      initial: "validating",
      states: {
        validating: {
          description: "Gives the form's own validation a moment to show its errors.",
          entry: "readForm",
          after: {
            validation: [
              { guard: "isLeftToExpect", target: "#submission.leftToExpect" },
              { target: "silent" },
            ],
          },
        },
        silent: {
          description:
            "A handler that ends early may have left a request behind, so the wait goes on.",
          entry: "readForm",
          on: {
            "form.busy": "busy",
            "form.halted": "halted",
            "form.disabled": "disabled",
            "form.working": "working",
            "form.reset": { target: "#submission.settling", actions: "noteFinished" },
            "form.pending": { actions: "noteHandler" },
            "form.quiet": { actions: "noteHandler" },
          },
          after: {
            silence: [
              { guard: "isHandlerPending", target: "working" },
              { target: "#submission.settling" },
            ],
          },
        },
        busy: {
          description: "A form action is pending, or the app has marked the form as busy.",
          entry: "noteWork",
          after: { busy: "#submission.settling" },
          on: {
            "form.busy": "busy",
            "form.halted": "halted",
            "form.disabled": "disabled",
            "form.working": "working",
            "form.reset": { target: "#submission.settling", actions: "noteFinished" },
            "form.pending": "working",
            "form.quiet": { target: "#submission.settling", actions: "noteFinished" },
          },
        },
        halted: {
          description: "The button is disabled and a field has a new text, with no sign of work.",
          entry: "noteWork",
          after: { halted: { target: "#submission.settling", actions: "noteHalted" } },
          on: {
            "form.busy": "busy",
            "form.halted": "halted",
            "form.disabled": "disabled",
            "form.working": "working",
            "form.reset": { target: "#submission.settling", actions: "noteFinished" },
            "form.pending": "working",
            "form.quiet": { target: "#submission.settling", actions: "noteFinished" },
          },
        },
        disabled: {
          description: "The button is disabled, which may mean that the form is saving.",
          entry: "noteWork",
          after: { disabled: "#submission.settling" },
          on: {
            "form.busy": "busy",
            "form.halted": "halted",
            "form.disabled": "disabled",
            "form.working": "working",
            "form.reset": { target: "#submission.settling", actions: "noteFinished" },
            "form.pending": "working",
            "form.quiet": { target: "#submission.settling", actions: "noteFinished" },
          },
        },
        working: {
          description: "The form only looks busy, or its handler has not finished.",
          entry: "noteWork",
          after: { working: "#submission.settling" },
          on: {
            "form.busy": "busy",
            "form.halted": "halted",
            "form.disabled": "disabled",
            "form.working": "working",
            "form.reset": { target: "#submission.settling", actions: "noteFinished" },
            "form.pending": "working",
            "form.quiet": { target: "#submission.settling", actions: "noteFinished" },
          },
        },
      },
    },

    settling: {
      description: "Lets the form render all of its messages before they are read.",
      initial: "validating",
      states: {
        validating: {
          description: "Lets a slower validation add its errors.",
          after: { validation: "committing" },
        },
        committing: {
          description: "Lets React render those errors.",
          entry: "awaitCommit",
          exit: "stopWatching",
          on: { "ui.committed": "#submission.settled" },
          after: { commit: "#submission.settled" },
        },
      },
    },

    accepted: {
      type: "final",
      description: "The form closed or was emptied, or a record changed.",
    },
    leftToExpect: { type: "final", description: "The call waits for its expectation instead." },
    settled: { type: "final", description: "The form's errors, if it has any, are the answer." },
  },
});

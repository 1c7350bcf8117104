import { submissionSetup } from "./submission.setup.js";

/**
 * The wait for the app's answer to a submitted form. It runs inside a call's `run` state until the form
 * sends a request, and again when that has been answered.
 */
export const submissionMachine = submissionSetup.createMachine({
  id: "submission",
  description: "The wait for the app's answer to a submitted form.",
  context: ({ input }) => ({ ...input, work: "none" }),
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
      on: { "form.sent": "sent", "form.accepted": "accepted", "form.rejected": "settling" },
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
          description: "The form shows nothing, but its answer may still come.",
          entry: "readForm",
          after: { silence: "#submission.settling" },
          on: {
            "form.busy": "working",
            "form.disabled": "working",
            "form.working": "working",
            "form.reset": { target: "#submission.settling", actions: "noteFinished" },
          },
        },
        working: {
          description: "The form looks busy. The surer the sign, the longer the wait.",
          entry: "noteWork",
          after: { work: "#submission.settling" },
          on: {
            "form.busy": { target: "working", reenter: true },
            "form.disabled": { target: "working", reenter: true },
            "form.working": { target: "working", reenter: true },
            "form.reset": { target: "#submission.settling", actions: "noteFinished" },
            "form.quiet": [
              { guard: "hasReply", target: "silent", actions: "noteFinished" },
              { target: "#submission.settling", actions: "noteFinished" },
            ],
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

    sent: { type: "final", description: "The form has sent a request, which has the answer." },
    accepted: {
      type: "final",
      description: "The form closed or was emptied, or a record changed.",
    },
    leftToExpect: { type: "final", description: "The call waits for its expectation instead." },
    settled: { type: "final", description: "The form's errors, if it has any, are the answer." },
  },
});

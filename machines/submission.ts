import { submissionSetup } from "./submission.setup.js";

const settle = "#submission.settling";
const finish = { target: settle, actions: "noteFinished" } as const;
const atWork = {
  "form.busy": "busy",
  "form.halted": "halted",
  "form.disabled": "disabled",
  "form.working": "working",
  "form.reset": finish,
} as const;
const untilQuiet = {
  entry: "noteWork",
  on: { ...atWork, "form.pending": "working", "form.quiet": finish },
} as const;

/** The wait for the app's answer to a submitted form. It runs inside a call's `run` state. */
export const submissionMachine = submissionSetup.createMachine({
  id: "submission",
  context: ({ input }) => ({ ...input, work: "none", isHandlerPending: false }),
  output: ({ context: { work } }) => ({ work }),
  initial: "committing",
  states: {
    committing: {
      description: "Lets React render what the submit handler did.",
      entry: "awaitCommit",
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
            ...atWork,
            "form.pending": { actions: "noteHandler" },
            "form.quiet": { actions: "noteHandler" },
          },
          after: {
            silence: [{ guard: "isHandlerPending", target: "working" }, { target: settle }],
          },
        },
        busy: { ...untilQuiet, after: { busy: settle } },
        halted: { ...untilQuiet, after: { halted: { target: settle, actions: "noteHalted" } } },
        disabled: { ...untilQuiet, after: { disabled: settle } },
        working: { ...untilQuiet, after: { working: settle } },
      },
    },

    settling: {
      description: "Lets the form render all of its messages before they are read.",
      initial: "validating",
      states: {
        validating: { after: { validation: "committing" } },
        committing: {
          entry: "awaitCommit",
          on: { "ui.committed": "#submission.settled" },
          after: { commit: "#submission.settled" },
        },
      },
    },

    accepted: { type: "final" },
    leftToExpect: { type: "final", description: "The call waits for its expectation instead." },
    settled: { type: "final", description: "The form's errors, if it has any, are the answer." },
  },
});

import { assign, setup } from "xstate";
import { CONTROL_TIMEOUTS, fieldTimeout, silenceTimeout } from "./controlTimeouts.js";
import type {
  SubmissionContext,
  SubmissionEffect,
  SubmissionEvent,
  SubmissionInput,
  SubmissionOutput,
} from "./submission.types.js";

const provided = (): void => {};

const effects: Record<SubmissionEffect, () => void> = {
  awaitCommit: provided,
  watchForm: provided,
  stopWatching: provided,
  readForm: provided,
};

const isPatient = ({ isFormTool, hasExpect }: SubmissionContext): boolean =>
  isFormTool && !hasExpect;

export const submissionSetup = setup({
  types: {} as {
    context: SubmissionContext;
    events: SubmissionEvent;
    input: SubmissionInput;
    output: SubmissionOutput;
  },
  delays: {
    commit: CONTROL_TIMEOUTS.commit,
    validation: CONTROL_TIMEOUTS.validation,
    silence: ({ context }) => silenceTimeout(context.timeouts),
    // The call's own deadline started earlier, so a wait of `timeouts.run` ends in its time-out.
    busy: ({ context }) => context.timeouts.run,
    halted: ({ context }) => fieldTimeout(context.timeouts),
    disabled: ({ context }) =>
      isPatient(context) ? context.timeouts.run : fieldTimeout(context.timeouts),
    working: ({ context }) =>
      isPatient(context) ? context.timeouts.run / 3 : fieldTimeout(context.timeouts),
  },
  guards: {
    // Old errors must be seen to go first, or the call could not tell them from new ones.
    isLeftToExpect: ({ context }) => context.hasExpect && !context.hadErrors,
    isHandlerPending: ({ context }) => context.isHandlerPending,
  },
  actions: {
    ...effects,
    noteWork: assign({ work: "unfinished" }),
    noteHandler: assign({ isHandlerPending: ({ event }) => event.type === "form.pending" }),
    noteHalted: assign({ work: "halted" }),
    noteFinished: assign({ work: "finished" }),
  },
});

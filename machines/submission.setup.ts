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

function workTimeout({ work, reply, isFormTool, hasExpect, timeouts }: SubmissionContext): number {
  // The call's own deadline started earlier, so a wait of `timeouts.run` ends in its time-out.
  if (work === "busy") return timeouts.run;
  if (reply || hasExpect || !isFormTool) return fieldTimeout(timeouts);
  return work === "disabled" ? timeouts.run : timeouts.run / 3;
}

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
    silence: ({ context: { reply, timeouts } }) =>
      reply === "saved" ? CONTROL_TIMEOUTS.change : silenceTimeout(timeouts),
    work: ({ context }) => workTimeout(context),
  },
  guards: {
    // Old errors must be seen to go first, or the call could not tell them from new ones.
    isLeftToExpect: ({ context }) => context.hasExpect && !context.hadErrors && !context.reply,
    hasReply: ({ context }) => context.reply !== undefined,
  },
  actions: {
    ...effects,
    noteWork: assign({
      work: ({ event }) => event.type.slice("form.".length) as SubmissionContext["work"],
    }),
    noteFinished: assign({ work: "finished" }),
  },
});

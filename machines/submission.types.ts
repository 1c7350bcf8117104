import type { Timeouts } from "./timeouts.js";

/** The actions that the chart names and `submissionMachine.provide({ actions })` implements. */
export type SubmissionEffect = "awaitCommit" | "watchForm" | "stopWatching" | "readForm";

/** What the server made of a form's requests. After "checked", the form may have yet to save. */
export type Reply = "saved" | "refused" | "checked";

export interface SubmissionInput {
  timeouts: Timeouts;
  /** A click has happened whatever follows. A form tool promises more, so it waits for longer. */
  isFormTool: boolean;
  hasExpect: boolean;
  /** Whether the form had errors already when it was submitted. */
  hadErrors: boolean;
  /** The chart runs again once the server has answered. */
  reply?: Reply | undefined;
}

export interface SubmissionContext extends SubmissionInput {
  /** What has been seen of the app's work on the submission: nothing, its latest sign, or its end. */
  work: "none" | "busy" | "disabled" | "working" | "finished";
}

/** What a submitted form shows. Where several signs apply, the first in this list counts. */
export type FormSign =
  /** The submission has sent a request. */
  | "sent"
  /** A field has a new error, an error toast has appeared, or `onSubmit` has thrown. */
  | "rejected"
  /** A React form action is pending, or the app has set `aria-busy`. */
  | "busy"
  /** The form has closed or emptied its fields, or a record has changed. */
  | "accepted"
  /** The default button is disabled. That may mean "saving", or "nothing left to save". */
  | "disabled"
  /** It has a new spinner, a text such as "Saving…", disabled fields or a pending `onSubmit`. */
  | "working"
  /** React has reset the form, as it does when a form action ends. */
  | "reset"
  | "quiet";

export type SubmissionEvent = { type: `form.${FormSign}` | "ui.committed" };

export type SubmissionOutput = Pick<SubmissionContext, "work">;

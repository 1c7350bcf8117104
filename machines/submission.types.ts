import type { Timeouts } from "./timeouts.js";

/** The actions that the chart names and `submissionMachine.provide({ actions })` implements. */
export type SubmissionEffect = "awaitCommit" | "watchForm" | "stopWatching" | "readForm";

export interface SubmissionInput {
  timeouts: Timeouts;
  /** A click has happened whatever follows. A form tool promises more, so it waits for longer. */
  isFormTool: boolean;
  hasExpect: boolean;
  /** Whether the form had errors already when it was submitted. */
  hadErrors: boolean;
}

export interface SubmissionContext extends SubmissionInput {
  /** What has been seen of the app's work on the submission. */
  work: "none" | "unfinished" | "halted" | "finished";
  isHandlerPending: boolean;
}

/** What a submitted form shows. Where several signs apply, the first in this list counts. */
export type FormSign =
  /** A field has a new error, or the promise that `onSubmit` returned was rejected. */
  | "rejected"
  /** A React form action is pending, or the app has set `aria-busy`. */
  | "busy"
  /** The form has closed or emptied its fields, or a record has changed. */
  | "accepted"
  /** The default button is disabled and a field has a new text, with no sign of work. */
  | "halted"
  /** The default button is disabled. That may mean "saving", or "nothing left to save". */
  | "disabled"
  /** The form only looks busy: it has a new spinner, a text such as "Saving…" or disabled fields. */
  | "working"
  /** The form shows nothing, but the promise that its `onSubmit` returned has not settled. */
  | "pending"
  | "reset"
  | "quiet";

export type SubmissionEvent = { type: `form.${FormSign}` | "ui.committed" };

export type SubmissionOutput = Pick<SubmissionContext, "work">;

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
  work: "none" | "unfinished" | "finished";
}

/** What a submitted form shows. Where several signs apply, the first in this list counts. */
export type FormSign =
  /** A field has a new error. */
  | "rejected"
  /** A React form action is pending, or the app has set `aria-busy`. */
  | "busy"
  /** The form has closed or emptied its fields, or a record has changed. */
  | "accepted"
  /** The default button is disabled. That may mean "saving", or "nothing left to save". */
  | "disabled"
  /** The form only looks busy: it has a new spinner, a text such as "Saving…" or disabled fields. */
  | "working"
  | "reset"
  | "quiet";

export type SubmissionEvent = { type: `form.${FormSign}` | "ui.committed" };

export type SubmissionOutput = Pick<SubmissionContext, "work">;

import type { Hand } from "../primitives/hand.js";

/** A `check` field holds a boolean, a `multiSelect` an array, and every other kind a string. */
export type FieldValue = string | string[] | boolean;

/** A `date` is written as `YYYY-MM-DD`. A group of radio buttons is a `select`. */
export type FieldKind = "text" | "number" | "date" | "select" | "multiSelect" | "check";

export interface Option {
  /** What is sent to choose it. A custom select's options go by their text. */
  value: string;
  text: string;
}

/**
 * What a control shows, when that is a formatted form of the value that it was given.
 * With a note, it is not known that the app has the value.
 */
export type Formatted = { shows: string | null; note?: string } | undefined;

/** The result for a control that unmounted when it was set, as a row under a filter does. */
export const UNREAD = {
  shows: null,
  note: "The control left the page, so its value could not be read back.",
} as const;

/** The note for text that is only a draft so far. */
export const NOT_TAKEN =
  "The control shows the text, but the app still holds its old value. It may take the text on Enter, on blur or from a button, or it may have refused it.";

/** The result for an empty input that is empty again after its blur, as one that adds tags is. */
export const EMPTIED = {
  shows: "",
  note: "The control emptied itself when it lost the focus. The app may have taken the text, or dropped it.",
} as const;

/** A control that holds a value, however it is built. Each driver makes one kind of field. */
export interface Field {
  kind: FieldKind;
  /** A closed custom select does not say whether it takes several options. It may be given an array. */
  mayBeMultiple?: boolean;
  /** The element that has the control's role and name. */
  element: HTMLElement;
  /** What the control shows now. Reading sends no event. */
  read: () => FieldValue;
  /** Text that is typed beside the value, as a half-typed tag is. A form does not send it. */
  draft?: () => string;
  /** Missing or `undefined` when the options are rendered only while the list is open. */
  options?: () => Option[] | undefined;
  /** Use `setField`, which looks after the focus. */
  set: (hand: Hand, value: FieldValue) => Promise<Formatted>;
}

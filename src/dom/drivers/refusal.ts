import { clip, type Host } from "../../core/host.js";
import { isPasswordField, isTextField } from "../control.js";
import { describeElement } from "../describe.js";
import type { Hand } from "../primitives/hand.js";
import type { Field, FieldValue } from "./field.js";

const MAX_QUOTED = 200;

export function quote(value: FieldValue): string {
  return clip(JSON.stringify(value), MAX_QUOTED);
}

/** Params are checked before the policy is asked, so with one their messages must not quote a field. */
export function hasPolicy({ page }: Host): boolean {
  return page.policies.list().length > 0;
}

/** The end of a message about text that was never typed. */
export function stillShows(element: HTMLElement, isSecret: boolean): string {
  if (!isTextField(element)) return "";
  return isSecret || isPasswordField(element)
    ? ". Its old value is still there"
    : `. It still shows ${quote(element.value)}`;
}

interface AppSide {
  /** Whether the control showed the value, and only the app did not take it. */
  isIgnored?: boolean;
  /** Another reason, in words that can follow "because". */
  cause?: string | undefined;
  /** What the app is left with, if that is not its old value. */
  holds?: string | undefined;
}

/**
 * The error for a control that did not take its value. It is made after the old value was put back.
 *
 * @param before What the control showed before the call.
 * @param instead What it showed in place of the value.
 */
export function notAccepted(
  { isSecret }: Hand,
  { element, read }: Pick<Field, "element" | "read">,
  before: FieldValue,
  instead: FieldValue,
  { isIgnored, cause = isIgnored ? "the app did not take it" : undefined, holds }: AppSide = {},
): Error {
  const now = read();
  const isSame = (value: FieldValue): boolean => JSON.stringify(value) === JSON.stringify(before);
  const start = `${describeElement(element)} did not accept the value${cause ? `, because ${cause}` : ""}.`;
  if (isSecret) {
    const isBack = isSame(now) && holds === undefined;
    return new Error(`${start} Its old value ${isBack ? "is still there" : "was lost"}`);
  }
  if (holds !== undefined) {
    return new Error(
      `${start} The app now holds ${quote(holds)}, and its old value ${quote(before)} could not be put back`,
    );
  }
  if (!isSame(now)) {
    return new Error(
      `${start} It shows ${quote(now)}, and its old value ${quote(before)} could not be put back`,
    );
  }
  return new Error(
    isSame(instead)
      ? `${start} It still shows ${quote(now)}`
      : `${start} It showed ${quote(instead)}, so its old value ${quote(now)} was put back`,
  );
}

import { type Host, type Reply, watchNewValues, watchRecords } from "../../core/host.js";
import { isOneTimeCode } from "../codeBoxes.js";
import { isTextField } from "../control.js";
import { describeElement } from "../describe.js";
import { controlsOf, defaultButtonOf, ignoresEnter, SUBMITTER } from "../formRules.js";
import type { ProseSnapshot } from "../prose.js";
import { newToasts, noteToasts, quotableValues } from "../toasts.js";
import { targetOf } from "../tree.js";
import { type Errors, nativeErrors, noteShown, type Shown } from "./errors.js";
import { followHandler, type Handler } from "./handler.js";
import { applyMinLength } from "./minLength.js";
import { signsOfWork } from "./work.js";

/** One attempt to submit a form, and how the page stood just before it. */
export interface Attempt {
  form: HTMLFormElement;
  /** What the agent clicked, or pressed a key in. */
  origin: HTMLElement;
  /** Why the browser did not submit the form, if it did not. */
  blocked: Errors | undefined;
  /** What `checkValidity` found in the app's own submit handler. */
  invalid: Errors;
  /** Whether the browser sends the form itself, because the app did not take the event. */
  isNative: boolean;
  handler: Handler;
  before: Before;
  since: Since;
}

/** What has happened since the attempt, and cannot be read from the page. */
interface Since {
  isActionPending?: boolean;
  /** React resets a form after its action, whatever the action answered. An app does so after a save. */
  resetBy?: "react" | "app";
  /** The person has typed in the form, so its errors may be about their new values. */
  isEdited?: boolean;
  /** The form just before the server's first answer. If it looked accepted even then, that proves nothing. */
  answer?: { wasOptimistic: boolean; marked: Errors };
  reply?: Reply;
  /** The status of a refusal. */
  status?: number | undefined;
}

interface Before {
  shown: Shown;
  filled: (HTMLInputElement | HTMLTextAreaElement)[];
  button: HTMLElement | undefined;
  busy: Element[];
  work: object[];
  toasts: ProseSnapshot;
  values: string[];
  haveRecordsChanged: () => boolean;
  /** The values that records have gained since then. */
  newValues: () => unknown[];
}

export const BUSY = '[aria-busy="true"]';

/** Performs a gesture on `origin`, and returns the attempt to submit the form that it made, if any. */
export function catchAttempt(
  host: Host,
  form: HTMLFormElement,
  origin: HTMLElement,
  gesture: () => void,
  onBegin: () => void,
): Attempt | undefined {
  const invalid: Errors = new Map();
  let before: Before | undefined;
  let submitEvent: Event | undefined;
  let isEnterUnhandled = false;
  const handler: Handler = { isPending: false };
  let unwrap: (() => void) | undefined;
  const wasBlocked = whyBlocked(form, origin);
  const valueOf = (): unknown => (origin as HTMLInputElement).value;
  const oldValue = valueOf();

  function begin(): void {
    if (!before) onBegin();
    before ??= noteBefore(host, form);
  }

  const listeners: Record<string, (event: Event) => void> = {
    // A button's own handler may validate and save, with no `submit` event.
    click(event) {
      const button = targetOf(event).closest<HTMLButtonElement>(SUBMITTER);
      if (button?.form === form) begin();
    },
    submit(event) {
      if (event.target !== form) return;
      begin();
      submitEvent = event;
      unwrap ??= followHandler(form, handler);
    },
    invalid({ target }) {
      const field = target as HTMLInputElement;
      if (field.form === form) invalid.set(field, field.validationMessage);
    },
    keypress(event) {
      isEnterUnhandled = (event as KeyboardEvent).key === "Enter" && origin.matches("input");
    },
  };

  const root = form.getRootNode();
  const unmark = applyMinLength(form);
  for (const [type, listener] of Object.entries(listeners))
    root.addEventListener(type, listener, true);
  try {
    gesture();
  } finally {
    for (const [type, listener] of Object.entries(listeners)) {
      root.removeEventListener(type, listener, true);
    }
    unmark();
    unwrap?.();
  }

  const isSubmitter = origin.matches(SUBMITTER);
  let blocked: Errors | undefined;
  if (
    invalid.size > 0 &&
    !submitEvent &&
    (before || isEnterUnhandled || origin.matches("form, button"))
  ) {
    blocked = invalid;
  } else if (!before) {
    // A key handler that acts on Enter changes the field, and needs no submission.
    const isIgnored = isEnterUnhandled && wasBlocked && valueOf() === oldValue;
    const cause = (isSubmitter || isIgnored) && form.isConnected && whyBlocked(form, origin);
    if (!cause) return undefined;
    blocked = new Map([[form, cause], ...nativeErrors(form)]);
  }
  before ??= noteBefore(host, form);
  const isNative = submitEvent?.defaultPrevented === false;
  return { form, origin, blocked, invalid, isNative, handler, before, since: {} };
}

export function toastsOf({ form, before, since }: Attempt): ReturnType<typeof newToasts> {
  return newToasts(form, before.toasts, before.values, since.reply === "saved");
}

function whyBlocked(form: HTMLFormElement, origin: HTMLElement): string | undefined {
  const button = defaultButtonOf(form, origin);
  if (button?.matches(":disabled"))
    return `${describeElement(button)}, which submits it, is disabled`;
  return ignoresEnter(form)
    ? "It has several fields and no submit button, so Enter does nothing"
    : undefined;
}

export function noteBefore(host: Host, form: HTMLFormElement): Before {
  return {
    shown: noteShown(form),
    button: defaultButtonOf(form, form),
    // A code is emptied also when it was wrong, so that says nothing of the answer.
    filled: controlsOf(form, "input, textarea").filter(
      (it) => isTextField(it) && it.value !== "" && !isOneTimeCode(it),
    ),
    busy: [...form.ownerDocument.querySelectorAll(BUSY)],
    work: signsOfWork(form),
    toasts: noteToasts(),
    values: quotableValues(form),
    haveRecordsChanged: watchRecords(host.page),
    newValues: watchNewValues(host.page),
  };
}

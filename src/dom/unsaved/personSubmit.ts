// Whether the person's own submit has saved. Their requests are not watched, so only the page can tell.
import { TOAST_TIMEOUT } from "../../core/host.js";
import { watchRegions } from "../liveRegions.js";
import type { ProseSnapshot } from "../prose.js";
import { newToasts, noteToasts, quotableValues } from "../toasts.js";
import { watchErrors } from "./controls.js";
import { noteSubmission } from "./edits.js";

// Taken at load, so that a test's fake timers do not keep the wait open.
const { setTimeout, clearTimeout } = globalThis;

/** The person's tries to save the same values. */
interface Tries {
  hasErrors: () => boolean;
  /** The page's messages before the first try. */
  toasts: ProseSnapshot;
  hasErrorToast: () => boolean;
}

const triesByForm = new WeakMap<HTMLFormElement, Tries>();
const toastWatches = new WeakMap<HTMLFormElement, () => void>();

export function notePersonSubmit(form: HTMLFormElement): void {
  if (!form.noValidate && form.querySelector(":invalid")) return;
  // With no edit since the last try, the form's errors still speak for the same values.
  const earlier = triesByForm.get(form);
  const tries = earlier ?? {
    hasErrors: watchErrors(form),
    toasts: noteToasts(),
    hasErrorToast: () => false,
  };
  const values = quotableValues(form);
  const hasError = (since: ProseSnapshot): boolean =>
    newToasts(form, since, values).errors.length > 0;
  // A second refusal changes nothing on a page that still shows the first.
  let isStillShown = tries.hasErrorToast();
  const hasAppeared = watchForToast(form, hasError);
  tries.hasErrorToast = () => hasAppeared() || (isStillShown &&= hasError(tries.toasts));
  if (earlier) return;
  triesByForm.set(form, tries);
  noteSubmission(form, { wasRefused: () => tries.hasErrors() || tries.hasErrorToast() });
}

/** The errors that the form shows from now on are about a later edit. A toast may still be on its way. */
export function closeVerdict(form: HTMLFormElement): void {
  const tries = triesByForm.get(form);
  if (!tries) return;
  const hadErrors = tries.hasErrors();
  tries.hasErrors = () => hadErrors;
  triesByForm.delete(form);
}

/** The toasts from now on answer a later submit. */
export function stopWatchingToasts(form: HTMLFormElement): void {
  toastWatches.get(form)?.();
  toastWatches.delete(form);
}

/** A toast is gone after a few seconds, so it has to be noted as it appears. */
function watchForToast(
  form: HTMLFormElement,
  hasError: (since: ProseSnapshot) => boolean,
): () => boolean {
  stopWatchingToasts(form);
  const since = noteToasts();
  let hasAppeared = false;
  const stop = watchRegions(() => {
    hasAppeared = form.isConnected && hasError(since);
    if (hasAppeared || !form.isConnected) stopWatchingToasts(form);
  });
  const timer = setTimeout(stopWatchingToasts, TOAST_TIMEOUT, form);
  toastWatches.set(form, () => {
    stop();
    clearTimeout(timer);
  });
  return () => hasAppeared;
}

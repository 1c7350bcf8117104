import { CONTROL_TIMEOUTS, silenceTimeout } from "../../core/host.js";
import { describeElement } from "../describe.js";
import { defaultButtonOf } from "../formRules.js";
import { createHand } from "../primitives/hand.js";
import { heedingHandlers } from "../primitives/handlerErrors.js";
import { submit } from "../primitives/submit.js";
import { until } from "../waiting.js";
import { markedErrors, nativeErrors, noteShown } from "./errors.js";
import { plainErrors } from "./plainErrors.js";
import { followSubmission, NOT_SUBMITTED, rejectionOf, type SubmitOptions } from "./submission.js";
import { signsOfWork } from "./work.js";

/**
 * Presses the default button of a form that has just been filled in.
 *
 * @param earlierWork What made the form look busy before that.
 */
export async function submitForm(
  options: Omit<SubmitOptions, "origin">,
  earlierWork: object[],
): Promise<void> {
  const { form, run, timeouts, nameOf, unfilled } = options;
  const button = (): HTMLElement | undefined => defaultButtonOf(form, form);
  // Many forms enable their button only once they have validated the fields.
  const isEnabled = (): boolean => !button()?.matches(':disabled, [aria-disabled="true"]');
  const isChecking = (): boolean => signsOfWork(form).some((it) => !earlierWork.includes(it));
  if (!(await until(isEnabled, form, silenceTimeout(timeouts), run.signal))) {
    await until(
      () => isEnabled() || !isChecking(),
      form,
      CONTROL_TIMEOUTS.slowValidation,
      run.signal,
    );
  }
  if (!isEnabled()) {
    const cause = `${describeElement(button() ?? form)}, which submits it, is disabled`;
    const marked = [...markedErrors(form)].filter(([, text]) => text);
    const errors = [...nativeErrors(form), ...marked];
    const plain = errors.length === 0 ? plainErrors(form, noteShown(form), unfilled) : [];
    const all = new Map([...plain, [form, cause], ...errors]);
    throw rejectionOf(NOT_SUBMITTED, all, nameOf, new Map([...plain, ...errors]));
  }

  const origin = button() ?? form;
  return followSubmission({ ...options, origin }, () => {
    const hand = createHand(origin, "submit", run);
    try {
      heedingHandlers(() => submit(hand, form));
    } finally {
      hand.focus.finish(false);
    }
  });
}

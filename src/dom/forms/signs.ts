import type { FormSign } from "../../core/host.js";
import { isOwnUi } from "../ownUi.js";
import { defaultButtonOf } from "../primitives/submit.js";
import { type Attempt, BUSY } from "./attempt.js";
import { newTexts, plainErrors } from "./plainErrors.js";
import { hasNewError, looksAccepted } from "./verdict.js";
import { signsOfWork } from "./work.js";

/** What a submitted form shows now. The second argument has what cannot be read from the page. */
export function signOf(
  attempt: Attempt,
  { wasReset, isActionPending }: { wasReset: boolean; isActionPending: boolean },
): FormSign {
  const { form, origin, handler, before } = attempt;
  if (hasNewError(attempt) || handler.failure) return "rejected";
  if (isActionPending || isMarkedBusy(attempt)) return "busy";
  if (looksAccepted(attempt, wasReset)) return "accepted";
  const isWorking = signsOfWork(form).some((sign) => !before.work.includes(sign));
  // A pending button may stop being a submit button.
  const button = defaultButtonOf(form, origin) ?? before.button;
  const isDisabled = button?.isConnected && button.matches(':disabled, [aria-disabled="true"]');
  // A form may keep its button disabled because it has errors.
  if (isDisabled && isWorking) return "disabled";
  if (isDisabled && plainErrors(form, before.shown).size === 0) {
    const isHalted = !handler.isPending && newTexts(form, before.shown).size > 0;
    return isHalted ? "halted" : "disabled";
  }
  if (isWorking) return "working";
  if (handler.isPending && !isDisabled) return "pending";
  return wasReset ? "reset" : "quiet";
}

function isMarkedBusy({ form, before }: Attempt): boolean {
  return [...form.ownerDocument.querySelectorAll(BUSY)].some(
    (it) => !before.busy.includes(it) && !isOwnUi(it) && (it.contains(form) || form.contains(it)),
  );
}

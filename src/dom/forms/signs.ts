import type { FormSign } from "../../core/host.js";
import { defaultButtonOf } from "../formRules.js";
import { isOwnUi } from "../ownUi.js";
import { type Attempt, BUSY, toastsOf } from "./attempt.js";
import { plainErrors } from "./plainErrors.js";
import { hasNewError, showsAcceptance } from "./verdict.js";
import { signsOfWork } from "./work.js";

/** What a submitted form shows now. */
export function signOf(attempt: Attempt): FormSign {
  const { form, origin, handler, before, since } = attempt;
  if (hasNewError(attempt) || handler.failure) return "rejected";
  if (since.isActionPending || isMarkedBusy(attempt)) return "busy";
  if (showsAcceptance(attempt)) return "accepted";
  const isWorking = handler.isPending || signsOfWork(form).some((it) => !before.work.includes(it));
  // A pending button may stop being a submit button.
  const button = defaultButtonOf(form, origin) ?? before.button;
  const isDisabled = button?.isConnected && button.matches(':disabled, [aria-disabled="true"]');
  // A form may keep its button disabled because it has errors.
  if (isDisabled && (isWorking || plainErrors(form, before.shown).size === 0)) return "disabled";
  if (isWorking) return "working";
  if (toastsOf(attempt).errors.length > 0) return "rejected";
  return since.resetBy === "react" ? "reset" : "quiet";
}

function isMarkedBusy({ form, before }: Attempt): boolean {
  return [...form.ownerDocument.querySelectorAll(BUSY)].some(
    (it) => !before.busy.includes(it) && !isOwnUi(it) && (it.contains(form) || form.contains(it)),
  );
}

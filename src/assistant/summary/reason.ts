// A failure's cause is written for the model. This file finds the app's own words in it.
import { clip, NO_REASON } from "../../core/host.js";
import type { ErrorCode, Primitive } from "../../core/index.js";

const MAX_REASON = 300;

/** The library's own sentences, which it puts before the app's words or in their place. */
const OURS =
  /^(([A-Z]+|the request to) \/\S* was (answered with status \d+|cut off)(\. |$)|HTTP \d+[\w '-]*$|The app rejected the form\. )/;
const SHOWN = /^The page shows (\[.*)/s;
const ADVICE = / ?Correct the arguments and call again\.$/;
const NOT_SUBMITTED = "The form was not submitted.";

const APPS_CODES: unknown[] = ["EXECUTION_FAILED", "OUTCOME_FAILED", "FORM_INVALID"];

/** The errors of a control's driver name the element for the model, and are no reason for the person. */
export function reasonIn(
  code: ErrorCode,
  cause: string | undefined,
  primitive: Primitive = "call",
): string | undefined {
  if (!cause || !APPS_CODES.includes(code)) return undefined;
  const rest = cause.replace(OURS, "").replace(OURS, "").replace(ADVICE, "");
  const isApps = primitive === "call" || (primitive === "submit" && !rest.includes(NOT_SUBMITTED));
  const reason = shownIn(rest) ?? (isApps ? rest : "");
  return clip(reason, MAX_REASON) || undefined;
}

/** The reason for which a policy or `available` refuses one of many rows is the app's own too. */
export function rowReason(code: ErrorCode, cause: string | undefined): string | undefined {
  const isRefusal = code === "ACTION_UNAVAILABLE" || code === "PERMISSION_DENIED";
  return isRefusal && cause !== NO_REASON ? cause : reasonIn(code, cause);
}

function shownIn(cause: string): string | undefined {
  const texts = SHOWN.exec(cause)?.[1]?.match(/"(\\.|[^"\\])*"/g);
  return texts?.map((text) => JSON.parse(text) as string).join(" · ");
}

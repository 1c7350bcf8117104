import type { CallContext } from "./call.types.js";
import type { Changes, StepResult } from "./receipt.js";

const MAX_WARNINGS = 20;
const MAX_STEPS = 100;
const MORE_WARNINGS = "More warnings are left out.";

/** A long flow passes on the warnings of all its steps, so their number is bounded. */
export function withWarning(warnings: string[], warning: string): string[] {
  if (warnings.length > MAX_WARNINGS) return warnings;
  return [...warnings, warnings.length < MAX_WARNINGS ? warning : MORE_WARNINGS];
}

const NEEDED_AGREEMENT = "It needed the person's agreement, because of unsaved values in a form";

export function warnOfUnsaved(fields: string[]): string {
  return `${NEEDED_AGREEMENT}: ${fields.join(", ")}.`;
}

/**
 * Whether a warning says only that the receipt was cut. It goes by the wording, which is all that a
 * stored receipt has. Warnings that were themselves left out may have been about anything.
 */
export function isAboutSize(warning: string): boolean {
  const isCut = /(are left out|cut to \d+ characters( in this receipt)?|notices are listed)\.$/;
  return isCut.test(warning) && !warning.endsWith(MORE_WARNINGS);
}

/** Whether a warning leaves the call's result as certain as it would be without it. */
export function castsNoDoubt(warning: string): boolean {
  return isAboutSize(warning) || warning.includes(NEEDED_AGREEMENT);
}

/** The last step is always kept, because it is the one that failed, if any did. */
export function cutSteps(
  steps: StepResult[],
  warnings: string[],
): Pick<CallContext, "steps" | "warnings"> {
  if (steps.length <= MAX_STEPS) return { steps, warnings };
  const warning = `The list of steps was cut: ${steps.length - MAX_STEPS} successful steps before the last one are left out.`;
  return {
    steps: [...steps.slice(0, MAX_STEPS - 1), ...steps.slice(-1)],
    warnings: [...warnings, warning],
  };
}

/** An answer alone does not confirm the change of a row that was read again and is unchanged. */
export function isUnproven(context: CallContext, { observed }: Changes): boolean {
  const { fetches, isFetched, hasSent, action, isMany, expect, isOutcomePending } = context;
  const wasRowRead = fetches ? isFetched : hasSent && action.record !== undefined;
  return Boolean(wasRowRead && !isMany && !isOutcomePending) && expect === undefined && !observed;
}

/** Warns of a verdict that proves less than it seems to, such as a write that was not seen to act. */
export function doubtsAbout(context: CallContext, changed: Changes): string[] {
  const isOpen = context.hasOutcome && !context.isMany && !context.isAnswered;
  if (isOpen && context.error?.code === "EXPECTATION_FAILED") {
    return ["The outcome is still pending, so the action may yet take effect."];
  }
  if (context.doubt && !context.error) {
    const cause = context.doubt.cause ?? "no answer came";
    return [
      `The server has the change, though the page may not show it, because a request failed: ${cause}`,
    ];
  }
  if (context.redirect?.sign === "unclear" && context.expect === undefined && !context.error)
    return [`The action has no \`expect\`, and ${context.redirect.detail}.`];
  // An outcome or the rows' own calls vouch for the effect.
  const isVouched =
    context.isMany ||
    context.isOutcomePending ||
    (context.onSuccess?.outcome && !isUnproven(context, changed));
  if (!context.isWrite || context.error || changed.observed || isVouched) return [];
  const nothing = context.isRow ? "nothing in its record" : "nothing that the page declares";
  if (context.expect === undefined) {
    return [`The action has no \`expect\` and changed ${nothing}, so its effect is unconfirmed.`];
  }
  if (context.baseline !== "met") return [];
  return [
    `The expectation already held before the run, and ${nothing} has changed, so the action may have had no effect.`,
  ];
}

// Which answer of the policies wins, and when the person is asked although they allow the call.

export type Verdict = "allow" | "confirm" | { deny: string; appReason?: string };

/** A denial by one of the library's own policies. It is worded for the model alone. */
export const ownDenial = (deny: string): Verdict => ({ deny, appReason: "" });

/** What decides about a prompt, beside the policies' verdict. */
export interface Grounds {
  /** The action's own `confirm`. */
  rule?: "always" | "once";
  /** The person has allowed this caller the action until reload. */
  isRemembered?: boolean;
  /** The call would send or lose a form's unsaved values. */
  hasUnsaved?: boolean;
  /** An earlier try of the same call may have taken effect. */
  isRepeat?: boolean;
  /** For one of many rows, whether the person approved the call of them all. */
  isParentApproved?: boolean;
}

/** The first denial is final. Otherwise one "confirm" is enough to prompt. */
export function stricter(first: Verdict, second: Verdict): Verdict {
  return typeof first === "object" || second === "allow" ? first : second;
}

export function asksAnyway({ rule, isRemembered, hasUnsaved, isRepeat }: Grounds = {}): boolean {
  return Boolean(hasUnsaved || isRepeat || rule === "always" || (rule === "once" && !isRemembered));
}

/** Whether an approval may be remembered, if the policies allow the call. */
export function mayRemember({ rule, hasUnsaved }: Grounds = {}): boolean {
  return rule === "once" && !hasUnsaved;
}

/** A row has no prompt of its own. The one for all the rows has listed it, but no unsaved values since. */
export function isUnapprovedRow({ isParentApproved, hasUnsaved }: Grounds = {}): boolean {
  return isParentApproved === false || Boolean(isParentApproved && hasUnsaved);
}

/** Whether a call may run on the verdict that it got after its rows were fetched. */
export function stillStands(
  verdict: Verdict,
  isApproved: boolean,
  isNewlyUnsaved: boolean,
): boolean {
  return (verdict === "allow" || (verdict === "confirm" && isApproved)) && !isNewlyUnsaved;
}

/** Whether the policies are asked once more about a row that changed while they made up their minds. */
export function mayAskAgain(timesAskedAgain: number): boolean {
  return timesAskedAgain < 3;
}

import type { CallFeatures } from "../../../machines/call.types.js";
import { REACHES_ITSELF } from "../actions/availability.js";
import { kindOf } from "../actions/declaration.js";
import { rowCalled } from "../actions/locate.js";
import { actionOf } from "../actions/owner.js";
import { promiseOf } from "../changes/declared.js";
import { whyUnverifiable } from "../changes/preview.js";
import { isInsideFlow } from "../children/child.js";
import { isBehindWrites } from "../outcome/earlierWrites.js";
import { locateCalled, needsFetch, whyMissing } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import { learnSecrets } from "../secrets/learnSecrets.js";
import type { Call, Found, Report, ValidCall } from "./call.js";
import { standInOf } from "./standIn.js";

export function lookUp(call: Call, runtime: Runtime): void {
  call.send(findAction(call, runtime));
}

/** For a call that has waited: why it may no longer go on. */
export function lookAgain(call: ValidCall, runtime: Runtime): Report | undefined {
  const again = findAction(call, runtime);
  return again.type === "lookup.found" ? whyUnverifiable(call, runtime) : again;
}

/** Finds the action afresh. A second look must find the same owner as the first. */
function findAction(call: Call, runtime: Runtime): Report {
  const { held, actionId } = call;
  const location =
    call.locate?.(call) ??
    locateCalled(call, runtime, rowCalled(runtime, actionId, held.sent.value));
  // Already here, since the reason why an action is unavailable may repeat a secret.
  if (location.owner) learnSecrets(call, runtime, actionOf(location.owner), held.sent.value);
  if (location.refusal) {
    const { action, refusal } = location;
    return { ...refusal, ...(action && { action }) };
  }

  const { owner, row, action, args, locateRow } = location;
  if (isInsideFlow(call.parent, actionId)) {
    return { type: "lookup.unavailable", action, detail: REACHES_ITSELF };
  }
  if (held.found && held.found.owner !== owner) {
    const detail = "The action was replaced by another with the same id while the call waited";
    return { type: call.facts().approved ? "lookup.stale" : "lookup.unavailable", detail };
  }
  const missing = whyMissing(call, row);
  if (missing) return { type: "lookup.notFound", detail: missing };
  const stale = held.approval?.whyStale();
  if (stale) return { type: "lookup.stale", detail: stale };

  const { expect, timeout, steps } = owner.declared;
  held.found = { owner, row, args, locateRow };
  // It is only a fallback, so the rows of a call share one. Each would keep a whole render alive.
  const shared = call.parent?.actionId === actionId ? call.parent.held.promised : undefined;
  held.promised = (expect && (shared ?? expect)) ?? held.promised;
  const promise = expect?.desc ?? promiseOf(owner.declared);
  const features = featuresOf(call, held.found, runtime);
  return {
    type: "lookup.found",
    action,
    ...(promise !== undefined && { expect: promise }),
    ...(steps && { isFlow: true }),
    isWrite: kindOf(owner.declared) !== "read",
    ...(features && { features }),
    timeouts: {
      run: timeout ?? runtime.timeouts.run,
      expect: expect?.timeout ?? runtime.timeouts.expect,
    },
  };
}

/** A plain call has none. A second look also takes back those that the first one found. */
function featuresOf(call: Call, { owner, row }: Found, runtime: Runtime): CallFeatures | undefined {
  const { many, handoff } = owner.declared;
  // An `outcome` may send the request itself.
  const outcome = !standInOf(call) && owner.declared.outcome;
  const fetches = needsFetch(call, owner.declared, runtime);
  const isBehind = isBehindWrites(call, owner, runtime);
  // By the parent, since the undo of one row does not declare `many` itself.
  const parent = call.parent?.held.found;
  const isRow = Boolean(parent?.owner.declared.many) && parent?.row === undefined;
  if (!(isBehind || fetches || many || isRow || handoff || outcome || call.facts().onSuccess))
    return undefined;
  return {
    fetches,
    ...(isBehind && { isBehindWrites: true }),
    isMany: Boolean(many) && row === undefined,
    isRow,
    isHandoff: Boolean(handoff),
    hasOutcome: Boolean(outcome),
    onSuccess: outcome ? { outcome: "confirmed" } : {},
  };
}

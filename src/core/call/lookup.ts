import type { CallFeatures } from "../../../machines/call.types.js";
import { type Directory, REACHES_ITSELF, resourceOf } from "../actions/availability.js";
import { type AnyAction, kindOf } from "../actions/declaration.js";
import { locate, type Location } from "../actions/locate.js";
import { actionOf } from "../actions/owner.js";
import { rowIn } from "../args/rowIn.js";
import type { Runtime } from "../runtime.js";
import { locateUndo } from "../undo/undo.js";
import { type Call, isInsideFlow, isUndo, type Report } from "./call.js";
import { learnSecrets } from "./learnSecrets.js";

export type LookupNeeds = Directory & Pick<Runtime, "secrets" | "timeouts">;

export function lookUp(call: Call, runtime: LookupNeeds): void {
  call.send(findAction(call, runtime));
}

/** Finds the action afresh. A second look must find the same owner as the first. */
export function findAction(call: Call, runtime: LookupNeeds): Report {
  return judge(locateCall(call, runtime), call, runtime);
}

function locateCall(call: Call, runtime: LookupNeeds): Location {
  if (call.row) return call.row.locate(call.row.id, call.entry);
  if (call.undoes !== undefined) return locateUndo(call, runtime);
  const isMany = runtime.registry.get(call.actionId)?.get(undefined)?.declared.many;
  const row = isMany ? undefined : rowIn(call.held.sent.value);
  return locate(
    runtime,
    call.actionId,
    row,
    row === undefined ? undefined : call.held.server?.get(row)?.fields,
  );
}

function judge(location: Location, call: Call, runtime: LookupNeeds): Report {
  const { held } = call;
  // Already here, since the reason why an action is unavailable may repeat a secret.
  if (location.owner) learnSecrets(call, runtime, actionOf(location.owner), held.sent.value);
  if (location.refusal) {
    const { action, refusal } = location;
    return { ...refusal, ...(action && { action }) };
  }

  const { owner, row, action, args, locateRow } = location;
  if (!call.row && isInsideFlow(call, call.actionId)) {
    return { type: "lookup.unavailable", action, detail: REACHES_ITSELF };
  }
  if (held.found && held.found.owner !== owner) {
    const detail = "The action was replaced by another with the same id while the call waited";
    return { type: held.approval ? "lookup.stale" : "lookup.unavailable", detail };
  }
  if (row !== undefined && held.server && !held.server.get(row) && !isUndo(call)) {
    return { type: "lookup.notFound", detail: `The server has no ${held.server.type} "${row}"` };
  }
  const stale = held.approval?.whyStale();
  if (stale) return { type: "lookup.stale", detail: stale };

  const { expect, timeout, steps } = owner.declared;
  held.found = { owner, row, args: args ?? call.row?.args, locateRow };
  held.promised = expect ?? held.promised;
  const special = featuresOf(call, owner.declared, runtime);
  return {
    type: "lookup.found",
    action,
    ...(expect && { expect: expect.desc }),
    ...(steps && { isFlow: true }),
    isWrite: kindOf(owner.declared) !== "read",
    ...(special && { features: special }),
    timeouts: {
      run: timeout ?? runtime.timeouts.run,
      expect: expect?.timeout ?? runtime.timeouts.expect,
    },
  };
}

function featuresOf(call: Call, action: AnyAction, runtime: LookupNeeds): CallFeatures | undefined {
  const { many, handoff, outcome, undo } = action;
  const fetches = Boolean(call.held.server ?? call.row?.server ?? resourceOf(runtime, action));
  if (!(fetches || many || handoff || outcome || undo || call.facts().onSuccess)) return undefined;
  return {
    fetches,
    isMany: Boolean(many && !call.row),
    isHandoff: Boolean(handoff),
    hasOutcome: Boolean(outcome),
    onSuccess: { ...(outcome && { outcome: "confirmed" }), ...(undo && { undo: call.callId }) },
  };
}

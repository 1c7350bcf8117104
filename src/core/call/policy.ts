import type { Directory } from "../actions/availability.js";
import type { AnyAction } from "../actions/declaration.js";
import { askForEachRow } from "../many/screen.js";
import type { Runtime } from "../runtime.js";
import { askPolicies, type PoliciesNeeds, type Verdict } from "./askPolicies.js";
import type { ValidCall } from "./call.js";

export function askPolicy(
  call: ValidCall,
  runtime: PoliciesNeeds & Directory & Pick<Runtime, "remembered">,
): void {
  const { found, args } = call.held;
  function onVerdict(verdict: Verdict): void {
    if (typeof verdict === "object") call.send({ type: "policy.deny", detail: verdict.deny });
    else conclude(call, runtime.remembered, verdict === "confirm");
  }
  if (call.facts().isMany) askForEachRow(call, runtime, onVerdict);
  else askPolicies(call, runtime, found.row, args.output, onVerdict);
}

function conclude(call: ValidCall, remembered: Set<string>, policyAsked: boolean): void {
  const action = call.held.found.owner.declared;
  const rule = confirmRuleOf(action);
  const canRemember = rule === "once" && !policyAsked;
  // A permission that was given to the assistant does not cover an outside agent.
  const permission = `${action.id} ${call.caller}`;
  // Only now, because an approval that turned out stale or denied must not be remembered.
  if (canRemember && call.facts().remember) remembered.add(permission);
  const mustAsk = policyAsked || rule === "always" || (canRemember && !remembered.has(permission));
  if (!mustAsk) return call.send({ type: "policy.allow" });
  if (!call.row) return call.send({ type: "policy.confirm", canRemember });
  // A row has no prompt of its own. The one prompt for all the rows has listed it, or there was none.
  const detail = "this row has come to need an approval that the person was not asked for";
  call.send(
    call.flow?.facts().approved ? { type: "policy.allow" } : { type: "policy.deny", detail },
  );
}

function confirmRuleOf(action: AnyAction): NonNullable<AnyAction["confirm"]> {
  if (action.ask?.length) return "always";
  return action.confirm ?? (action.kind === "danger" && "always");
}

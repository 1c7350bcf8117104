import { type AnyAction, type Args, kindOf } from "../actions/declaration.js";
import { attempt } from "../attempt.js";
import type { Policy, PolicyDecision, PolicyRequest } from "../executor.types.js";
import { isObject } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import type { Report, ValidCall } from "./call.js";

export function askPolicy(call: ValidCall, runtime: Runtime): void {
  const { found, args } = call.held;
  askPolicies(call, runtime, found.row, args.output, (verdict) =>
    call.send(decide(call, runtime, verdict)),
  );
}

/** Asks every policy about one row. One denial is final; otherwise one "confirm" is enough to prompt. */
export function askPolicies(
  call: ValidCall,
  runtime: Runtime,
  row: string | undefined,
  args: Args,
  onVerdict: (verdict: PolicyDecision) => void,
): void {
  const action = call.held.found.owner.declared;
  const { undoes } = call;
  const request: PolicyRequest = {
    action: { id: action.id, kind: kindOf(action), ...(row !== undefined && { record: row }) },
    args,
    caller: call.caller,
    ...(undoes !== undefined && { undoes }),
  };
  const asked = new Set<Policy>();

  function ask(verdict: "allow" | "confirm"): void {
    // Listed afresh, since a provider may come or go while an async policy makes up its mind.
    const policy = runtime.policies.list().find((it) => !asked.has(it));
    if (!policy) return onVerdict(verdict);
    asked.add(policy);
    const isPending = attempt<unknown>(
      () => policy(request),
      (decision) => {
        if (decision === "allow") return ask(verdict);
        if (decision === "confirm") return ask(decision);
        if (isObject(decision) && "deny" in decision)
          return onVerdict({ deny: messageOf(decision.deny) });
        const problem = 'the policy must answer "allow", "confirm" or { deny: reason }';
        runtime.reportOnce(`Action "${action.id}" was denied: ${problem}.`);
        onVerdict({ deny: problem });
      },
      (thrown) => onVerdict({ deny: `the policy threw: ${messageOf(thrown)}` }),
    );
    if (isPending) call.send({ type: "stage.pending" });
  }

  ask("allow");
}

/** Joins the policies' verdict with the declaration's own rule. The stricter one wins. */
export function decide(call: ValidCall, { remembered }: Runtime, verdict: PolicyDecision): Report {
  if (typeof verdict === "object") return { type: "policy.deny", detail: verdict.deny };
  const action = call.held.found.owner.declared;
  const rule = confirmRuleOf(action);
  const canRemember = rule === "once" && verdict === "allow";
  // A permission that was given to the assistant does not cover an outside agent.
  const permission = `${action.id} ${call.caller}`;
  // Only now, because an approval that turned out stale or denied must not be remembered.
  if (canRemember && call.facts().remember) remembered.add(permission);
  const mustAsk =
    verdict === "confirm" || rule === "always" || (canRemember && !remembered.has(permission));
  return mustAsk ? { type: "policy.confirm", canRemember } : { type: "policy.allow" };
}

function confirmRuleOf(action: AnyAction): NonNullable<AnyAction["confirm"]> {
  if (action.ask?.length) return "always";
  return action.confirm ?? (action.kind === "danger" && "always");
}

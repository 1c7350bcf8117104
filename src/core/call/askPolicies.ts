import { type Args, kindOf } from "../actions/declaration.js";
import { attempt } from "../attempt.js";
import type { Policy, PolicyDecision, PolicyRequest } from "../executor.types.js";
import { isObject } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import type { ValidCall } from "./call.js";

export type PoliciesNeeds = Pick<Runtime, "policies" | "reportOnce">;

export type Verdict = PolicyDecision;

/** Asks every policy about one row. One denial is final; otherwise one "confirm" is enough to prompt. */
export function askPolicies(
  call: ValidCall,
  runtime: PoliciesNeeds,
  row: string | undefined,
  args: Args,
  onVerdict: (verdict: Verdict) => void,
): void {
  const action = call.held.found.owner.declared;
  const { undoes } = ((call.row && call.flow) ?? call).entry.info;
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

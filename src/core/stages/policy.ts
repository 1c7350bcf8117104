import { type AnyAction, kindOf } from "../actions/declaration.js";
import { attempt } from "../attempt.js";
import type { ValidCall } from "../calls/call.js";
import type { PolicyRequest } from "../executor.types.js";
import { isObject } from "../json/compare.js";
import { messageOf } from "../json/text.js";

/** Asks every policy. One denial is final; otherwise one "confirm" is enough to prompt. */
export function askPolicy(call: ValidCall): void {
  const { page, found, send } = call;
  const action = found.owner.declared;
  const request: PolicyRequest = {
    action: {
      id: action.id,
      kind: kindOf(action),
      ...(found.row !== undefined && { record: found.row }),
    },
    args: call.args.output,
    caller: call.caller,
  };
  const policies = [...page.policies];
  const deny = (why: string): void =>
    send({ type: "policy.deny", detail: call.secrets.quote(why) });

  function ask(position: number, policyAsked: boolean): void {
    const policy = policies[position];
    if (!policy) return conclude(call, policyAsked);
    const pending = attempt<unknown>(
      () => policy(request),
      (decision) => {
        if (decision === "allow" || decision === "confirm") {
          return ask(position + 1, policyAsked || decision === "confirm");
        }
        if (isObject(decision) && "deny" in decision) return deny(messageOf(decision.deny));
        const problem = 'the policy must answer "allow", "confirm" or { deny: reason }';
        page.reportOnce(`Action "${action.id}" was denied: ${problem}.`);
        deny(problem);
      },
      (thrown) => deny(`the policy threw: ${messageOf(thrown)}`),
    );
    call.waited ||= pending;
  }

  ask(0, false);
}

function conclude(call: ValidCall, policyAsked: boolean): void {
  const { remembered } = call.page;
  const action = call.found.owner.declared;
  const rule = confirmRuleOf(action);
  call.canRemember = rule === "once" && !policyAsked;
  // Leave that was given to the assistant is none for an outside agent.
  const leave = `${action.id} ${call.caller}`;
  // Only now, because an approval that turned out stale or denied must not be remembered.
  if (call.canRemember && call.answer?.remember) remembered.add(leave);
  const mustAsk = policyAsked || rule === "always" || (rule === "once" && !remembered.has(leave));
  call.send({ type: mustAsk ? "policy.confirm" : "policy.allow" });
}

function confirmRuleOf(action: AnyAction): NonNullable<AnyAction["confirm"]> {
  return action.confirm ?? (action.kind === "danger" && "always");
}

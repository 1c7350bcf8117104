import { ownDenial, type Verdict } from "../../../machines/verdict.js";
import { READ_PAGE } from "../actions/checkDeclaration.js";
import { attempt } from "../attempt.js";
import type { Policy, PolicyRequest } from "../executor.types.js";
import { isObject } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import type { Reporter } from "../reporter.js";

/** The executor's own policy, and those of the providers. */
export interface Policies {
  /** Applies the policy of a provider whose first render may yet suspend or crash. */
  announce: (policy: Policy) => void;
  /**
   * `read` gives the provider's latest policy, if it has one. The returned function says that the
   * provider has gone, or has only moved on to another executor. A provider that may go unnoticed
   * calls that function from `leaveIfGone`.
   */
  addProvider: (
    read: () => Policy | undefined,
    leaveIfGone: () => void,
  ) => (hasMoved: boolean) => void;
  /** Applies one more policy, until the returned function is called. */
  add: (policy: Policy) => () => void;
  /** Has the providers that went unnoticed leave now. */
  sweep: () => void;
  hasProvider: () => boolean;
  /** A mounted provider that has a policy stays the same function here, whichever one it renders. */
  list: () => Policy[];
}

const denyAll: Policy = () =>
  ownDenial("the provider whose policy applies is gone, and no other has taken its place");

// The app replaced this executor on purpose, so what is left of its page may still be read.
const denyActions: Policy = (request) =>
  request.action.id === READ_PAGE ? "allow" : denyAll(request);

export function createPolicies(own: Policy | undefined): Policies {
  const providers = new Map<() => Policy | undefined, () => void>();
  const departed = new Set<Policy>();
  const added = new Set<Policy>();
  let announced: Policy | undefined;
  let closed: Policy = denyAll;
  const sweep = (): void => providers.forEach((leaveIfGone) => leaveIfGone());

  return {
    sweep,
    add: (policy) => (added.add(policy), () => void added.delete(policy)),
    announce: (policy) => void (announced = policy),
    addProvider(read, leaveIfGone) {
      sweep();
      const ask: Policy = (request) => (read() as Policy)(request);
      const current = (): Policy | undefined => read() && ask;
      // Beside other providers, one without a policy is unrelated, and takes nobody's place.
      if (read() || providers.size === 0) {
        departed.clear();
        announced = undefined;
      }
      providers.set(current, leaveIfGone);
      return (hasMoved) => {
        const last = providers.delete(current) && read();
        if (!last) return;
        closed = hasMoved && departed.size === 0 ? denyActions : denyAll;
        departed.add(last);
      };
    },
    hasProvider: () => providers.size > 0,
    list() {
      sweep();
      // With no provider left it fails closed. The other providers go on, under its last policy.
      const isClosed = departed.size > 0 && providers.size === 0;
      const mounted = [...providers.keys()].map((current) => current());
      const provided = isClosed ? [closed] : [...mounted, ...departed, announced];
      return [own, ...provided, ...added].filter((policy) => !!policy);
    },
  };
}

/**
 * Asks one policy. If it throws, or answers anything but a decision, it denies.
 *
 * @returns whether the answer is still to come.
 */
export function askOne(
  policy: Policy,
  request: PolicyRequest,
  { reportOnce }: Reporter,
  onDecision: (decision: Verdict) => void,
): boolean {
  function decisionIn(answer: unknown): Verdict {
    if (answer === "allow" || answer === "confirm") return answer;
    if (isObject(answer) && "deny" in answer) {
      const deny = messageOf(answer.deny);
      return { deny, appReason: answer.appReason === "" ? "" : deny };
    }
    const problem = 'the policy must answer "allow", "confirm" or { deny: reason }';
    reportOnce(`Action "${request.action.id}" was denied: ${problem}.`);
    return ownDenial(problem);
  }
  return attempt<unknown>(
    () => policy(request),
    (answer) => onDecision(decisionIn(answer)),
    (thrown) => onDecision(ownDenial(`the policy threw: ${messageOf(thrown)}`)),
  );
}

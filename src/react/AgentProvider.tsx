import { type ReactElement, type ReactNode, useRef } from "react";
import { ownDenial } from "../../machines/verdict.js";
import { type Host, hostOf, soon, unknownKeyProblem } from "../core/host.js";
import type { Executor, Policy } from "../core/index.js";
import { keepFocusDuringCalls } from "../dom/focus/keepFocus.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { CommitProbe } from "./CommitProbe.js";
import { ExecutorContext } from "./context.js";
import { CrashWatch } from "./CrashWatch.js";
import { noteCrash } from "./presence.js";
import { useProviderPresence } from "./useProviderPresence.js";
import { withoutDataProps } from "./withoutDataProps.js";

/**
 * The props of `<AgentProvider>`. While it has an unknown one, every call is denied.
 *
 * @example
 * const props: AgentProviderProps = { executor, policy: () => "confirm" };
 */
export interface AgentProviderProps {
  executor: Executor;
  /**
   * Asked beside the executor's own policy, from the first render on, and the strictest answer
   * wins. It may read the latest render. If the provider unmounts or crashes, calls are denied
   * until another mounts. If other providers remain, calls continue under its last policy. An
   * executor that the provider has swapped for another denies everything but `read_page`.
   */
  policy?: Policy | undefined;
  children?: ReactNode;
}

/**
 * Connects an executor to the React tree below it.
 *
 * @example
 * const [executor] = useState(() => createExecutor());
 * return <AgentProvider executor={executor}><App /><ConfirmPrompt /></AgentProvider>;
 */
export function AgentProvider(props: AgentProviderProps): ReactElement {
  const { executor, children } = props;
  const host = hostOf(executor);
  const policy = policyOf(host, props);
  const landmark = useRef<CrashWatch>(null);
  useProviderPresence(host, policy, landmark);
  // What a listing withholds depends on the policy.
  useCommitEffect(() => host.notify(), [host, policy]);
  useCommitEffect(() => keepFocusDuringCalls(host), [host]);

  return (
    <ExecutorContext.Provider value={executor}>
      <CrashWatch ref={landmark} onCrash={(crash) => noteCrash(host, crash)}>
        {children}
      </CrashWatch>
      <CommitProbe host={host} landmark={landmark} />
    </ExecutorContext.Provider>
  );
}

/** An unknown prop may be a misspelt `policy`, without which every call would be allowed. */
function policyOf(host: Host, props: AgentProviderProps): Policy | undefined {
  const problem = unknownKeyProblem(withoutDataProps(props), ["executor", "policy", "children"]);
  if (!problem) return props.policy;
  // Not during the render, since `onError` may set state.
  soon(() => host.reportOnce(`<AgentProvider> denies every call: ${problem}`));
  return () => ownDenial("the page's <AgentProvider> has an unknown prop");
}

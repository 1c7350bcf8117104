import { type ReactElement, type ReactNode, useRef } from "react";
import { createSpellCheck, type Host, hostOf, soon } from "../core/host.js";
import type { Executor, Policy } from "../core/index.js";
import { CommitProbe } from "./CommitProbe.js";
import { ExecutorContext } from "./context.js";
import { CrashWatch } from "./CrashWatch.js";
import { noteCrash } from "./presence.js";
import { useProviderPresence } from "./useProviderPresence.js";

/**
 * The props of `<AgentProvider>`.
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
  const { executor, policy, children } = props;
  const host = hostOf(executor);
  if (process.env.NODE_ENV !== "production") reportMisspeltProp(host, props);
  const landmark = useRef<CrashWatch>(null);
  useProviderPresence(host, policy, landmark);

  return (
    <ExecutorContext.Provider value={executor}>
      <CrashWatch ref={landmark} onCrash={(crash) => noteCrash(host, crash)}>
        {children}
      </CrashWatch>
      <CommitProbe host={host} landmark={landmark} />
    </ExecutorContext.Provider>
  );
}

/** A misspelt `policy` would silently allow every call. */
function reportMisspeltProp(host: Host, props: AgentProviderProps): void {
  const problem = createSpellCheck(["executor", "policy", "children"])(props);
  // Not during the render, since `onError` may set state.
  if (problem) soon(() => host.reportOnce(`<AgentProvider> ignores a prop: ${problem}`));
}

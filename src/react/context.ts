import { createContext, useContext } from "react";
import { type Host, hostOf } from "../core/host.js";
import type { Executor } from "../core/index.js";

export const ExecutorContext = createContext<Executor | undefined>(undefined);

/**
 * The executor of the nearest `AgentProvider`.
 *
 * @example
 * const executor = useExecutor();
 * return <button onClick={() => executor.call("save")}>Save</button>;
 */
export function useExecutor(): Executor {
  const executor = useContext(ExecutorContext);
  if (!executor)
    throw new Error("No executor was found. Wrap the app in <AgentProvider executor={…}>.");
  return executor;
}

export function useHost(): Host {
  return hostOf(useExecutor());
}

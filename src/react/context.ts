import { createContext, useContext } from "react";
import type { Executor } from "../core/executor.types.js";
import { type Page, pageOf } from "../core/page.js";

export const ExecutorContext = createContext<Executor | undefined>(undefined);

/** The executor of the nearest `AgentProvider`. */
export function useExecutor(): Executor {
  const executor = useContext(ExecutorContext);
  if (!executor)
    throw new Error("No executor was found. Wrap the app in <AgentProvider executor={…}>.");
  return executor;
}

export function usePage(): Page {
  return pageOf(useExecutor());
}

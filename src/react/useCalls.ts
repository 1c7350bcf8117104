import { useSyncExternalStore } from "react";
import type { CallInfo } from "../core/executor.types.js";
import { usePage } from "./context.js";

const NO_CALLS: readonly CallInfo[] = [];

/**
 * Live and recent calls, oldest first. It re-renders when one enters another state. For finer
 * detail, read a call's `actor` with `useSelector` from `@xstate/react`.
 */
export function useCalls(): readonly CallInfo[] {
  const { history } = usePage();
  return useSyncExternalStore(history.updates.on, history.list, () => NO_CALLS);
}

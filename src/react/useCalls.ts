import { useSyncExternalStore } from "react";
import { hostOf } from "../core/host.js";
import type { CallInfo } from "../core/index.js";
import { useExecutor } from "./context.js";

const NO_CALLS: readonly CallInfo[] = [];

/**
 * Live and recent calls, oldest first. It re-renders when one enters another state. For finer
 * detail, read a call's `actor` with `useSelector` from `@xstate/react`.
 *
 * @example
 * const isBusy = useCalls().some((call) => !call.receipt);
 *
 * @example
 * const call = useCalls().at(-1);
 * const isAsking = useSelector(call?.actor, (snapshot) => snapshot?.matches("confirm"));
 */
export function useCalls(): readonly CallInfo[] {
  const executor = useExecutor();
  return useSyncExternalStore(hostOf(executor).onCall, executor.calls, () => NO_CALLS);
}

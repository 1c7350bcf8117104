import { useRef } from "react";
import { extraOptionsProblem } from "../core/host.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { useHost } from "./context.js";

/**
 * Exposes one value, such as a filter or a route, to the agent and the diff.
 *
 * Values are compared as JSON. A key that mounts or unmounts changes from or to `null`. If a key is
 * exposed twice, the first is used and the receipt has a warning.
 *
 * @example
 * useAgentState("filter", filter);
 */
export function useAgentState(key: string, value: unknown, ...extra: never[]): void {
  const host = useHost();
  const latest = useRef(value);
  const refusal = extraOptionsProblem("useAgentState", extra);

  useCommitEffect(() => {
    latest.current = value;
    host.notify();
  });
  useCommitEffect(
    () => (refusal ? host.reportOnce(refusal) : host.addState({ key, read: () => latest.current })),
    [host, key, refusal],
  );
}

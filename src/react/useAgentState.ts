import { useRef } from "react";
import { attach } from "../core/page.js";
import { usePage } from "./context.js";
import { useCommitEffect } from "./useCommitEffect.js";

/**
 * Exposes one value, such as a filter or a route, to the agent and the diff.
 *
 * @example
 * useAgentState("filter", filter);
 */
export function useAgentState(key: string, value: unknown): void {
  const page = usePage();
  const latest = useRef(value);

  useCommitEffect(() => {
    latest.current = value;
    page.notify();
  });
  useCommitEffect(() => attach(page, page.state, { key, read: () => latest.current }), [page, key]);
}

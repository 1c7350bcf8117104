import { useEffect } from "react";
import type { Host } from "../core/host.js";
import { watchNotices } from "../dom/notices/watchNotices.js";
import { useHost } from "./context.js";

/**
 * Puts the text of the alerts and status messages that appear during a call into `receipt.notices`.
 * Call it once, in a component that stays mounted.
 *
 * @example
 * useNotices();
 * const { notices } = await executor.call("save"); // ["Order saved"]
 */
export function useNotices(): void {
  const host = useHost();
  useEffect(() => addNotices(host), [host]);
}

function addNotices({ page }: Host): () => void {
  const port = { watch: watchNotices };
  const ports = (page.notices ??= new Set()).add(port);
  return () => void ports.delete(port);
}

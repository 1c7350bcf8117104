import { useEffect, useMemo } from "react";
import { refuseExtraOptions } from "../core/host.js";
import { Guide } from "../dom/guide/Guide.js";
import { useHost } from "./context.js";
import { useDeclaration } from "./useDeclaration.js";

/**
 * Declares `point_at`, with which the agent answers "where do I do that?". It scrolls to a declared
 * control or to a record's row and outlines it, and operates nothing. Call it once.
 *
 * @example
 * useGuide();
 */
export function useGuide(...extra: never[]): void {
  refuseExtraOptions("useGuide", extra);
  const host = useHost();
  const guide = useMemo(() => new Guide(host), [host]);
  useEffect(() => guide.clear, [guide]);
  useDeclaration(guide.declaration);
}

import { type RefCallback, useMemo } from "react";
import { type Scope, scopeRef } from "../dom/scopes.js";
import { usePage } from "./context.js";

/**
 * Names a region of the page, and returns a ref for its element. The agent learns which region
 * each control is in, and which one the person is working in.
 *
 * @example
 * const region = useScope({ id: "editor", label: "Task editor" });
 * return <section ref={region}>…</section>;
 */
export function useScope({ id, label }: Scope): RefCallback<HTMLElement> {
  const page = usePage();
  return useMemo(() => scopeRef(page, { id, label }), [page, id, label]);
}

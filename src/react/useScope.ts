import { type RefCallback, useMemo } from "react";
import { type Scope, scopeRef } from "../dom/scopes.js";
import { usePage } from "./context.js";

/**
 * Names a region of the page, and returns a ref for its element. The listing gives each element
 * tool's region, and says which region is active.
 *
 * @example
 * return <section ref={useScope({ id: "cart", label: "Shopping cart" })}>…</section>;
 */
export function useScope<Host extends HTMLElement = HTMLElement>({
  id,
  label,
}: Scope): RefCallback<Host> {
  const page = usePage();
  return useMemo(() => scopeRef(page, { id, label }), [page, id, label]);
}

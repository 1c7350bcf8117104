import { type RefCallback, useMemo } from "react";
import { unknownKeyProblem } from "../core/host.js";
import { type Scope, scopeRef } from "../dom/scopes.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { useHost } from "./context.js";

/**
 * Names a part of the page as a scope, and returns a ref for its element. The listing gives each
 * element tool's scope, and says which scope is active.
 *
 * @example
 * return <section ref={useScope({ id: "cart", label: "Shopping cart" })}>…</section>;
 */
export function useScope<Host extends HTMLElement = HTMLElement>(scope: Scope): RefCallback<Host> {
  const host = useHost();
  const { id, label } = scope;
  const problem = unknownKeyProblem(scope, ["id", "label"]);

  useCommitEffect(() => {
    if (problem) host.reportOnce(`The scope "${id}" was refused: ${problem}`);
  }, [host, id, problem]);
  return useMemo(
    () => (problem ? () => {} : scopeRef(host, { id, label })),
    [host, id, label, problem],
  );
}

import { hostOf } from "../core/host.js";
import type { Executor } from "../core/index.js";
import { isElement } from "../dom/tree.js";
import { undeclaredIn } from "../dom/undeclared.js";

/**
 * Lists the visible controls inside `root` that no action covers, in document order.
 *
 * An element tool covers its control, a form tool its fields and its submit button, and `usePages`
 * the links to its pages. A function tool has no element, so a button that does the same is listed.
 *
 * @example
 * const names = findUndeclared(agent.executor).map((control) => control.textContent);
 */
export function findUndeclared(executor: Executor, root?: Element): HTMLElement[] {
  const host = hostOf(executor);
  const body = [...host.page.uis].find((ui) => ui.document)?.document?.body;
  if (!body) throw new Error("findUndeclared needs a mounted <AgentProvider> for this executor.");
  if (root !== undefined && !isElement(root))
    throw new TypeError("findUndeclared: `root` must be an element.");
  return undeclaredIn(host, root ?? body);
}

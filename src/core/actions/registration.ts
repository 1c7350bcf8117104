import { soon } from "../attempt.js";
import { messageOf } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import { declarationProblem } from "./checkDeclaration.js";
import type { AnyAction } from "./declaration.js";
import type { Owner } from "./owner.js";

export interface Registration {
  /** Says that a render has begun, which React may never commit. */
  render: () => void;
  /** Hands over a commit's declaration. */
  update: (declared: AnyAction) => void;
  /** Says that the component is hidden, or about to unmount. */
  withdraw: () => void;
  unmount: () => void;
}

/** The owners that have rendered in this turn, and have not committed. */
const rendering = new Set<Owner>();

/**
 * Keeps an owner registered for as long as its declaration is valid. That can change with any
 * render: a `desc` may arrive late, with its translation.
 */
export function createRegistration(
  page: Pick<Runtime, "registry" | "notify" | "report">,
  owner: Owner,
): Registration {
  let remove: (() => void) | undefined;
  let lastRefusal: string | undefined;

  function withdraw(): void {
    remove?.();
    remove = undefined;
    if (owner.presence === "shown") owner.presence = "hidden";
  }

  function update(declared: AnyAction): void {
    rendering.delete(owner);
    owner.declared = declared;
    page.notify();
    if (remove && !declarationProblem(owner)) return;
    withdraw();
    try {
      remove = page.registry.add(owner, page.report);
      owner.presence = "shown";
      lastRefusal = undefined;
    } catch (refusal) {
      if (messageOf(refusal) !== lastRefusal) page.report(refusal);
      lastRefusal = messageOf(refusal);
    }
  }

  function render(): void {
    if (rendering.size === 0) soon(() => rendering.clear());
    rendering.add(owner);
  }

  // React does not render a component that it is about to remove, unless that render threw.
  function unmount(): void {
    if (rendering.has(owner)) owner.presence = "crashed";
    // One that was hidden first stays so. Its last render is old, and some Reacts never get here.
    else if (owner.presence !== "hidden") owner.presence = "unmounted";
  }

  return { render, update, withdraw, unmount };
}

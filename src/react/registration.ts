import { declarationProblem } from "../core/actions/checkDeclaration.js";
import type { AnyAction } from "../core/actions/declaration.js";
import type { Owner } from "../core/actions/owner.js";
import { messageOf } from "../core/json/text.js";
import type { Page } from "../core/page.js";

interface Registration {
  /** Hands over a commit's declaration. */
  update: (declared: AnyAction) => void;
  withdraw: () => void;
}

/**
 * Keeps an owner registered for as long as its declaration is valid. That can change with any
 * render: a `desc` may arrive late, with its translation.
 */
export function createRegistration(page: Page, owner: Owner): Registration {
  let remove: (() => void) | undefined;
  let lastRefusal: string | undefined;

  function withdraw(): void {
    remove?.();
    remove = undefined;
  }

  function update(declared: AnyAction): void {
    owner.declared = declared;
    page.notify();
    if (remove && !declarationProblem(owner)) return;
    withdraw();
    try {
      remove = page.registry.add(owner, page.report);
      lastRefusal = undefined;
    } catch (refusal) {
      if (messageOf(refusal) !== lastRefusal) page.report(refusal);
      lastRefusal = messageOf(refusal);
    }
  }

  return { update, withdraw };
}

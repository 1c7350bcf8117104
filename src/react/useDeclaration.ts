import { useMemo } from "react";
import { type AnyAction, recordTypeOf, rowIdOf } from "../core/actions/declaration.js";
import { createOwner } from "../core/actions/owner.js";
import type { ElementPort } from "../core/ports.js";
import { usePage } from "./context.js";
import { useCommitEffect } from "./useCommitEffect.js";

/** Registers a declaration while its component is mounted, and keeps its callbacks fresh. */
export function useDeclaration(declared: AnyAction, element?: ElementPort): void {
  const page = usePage();
  const row = rowIdOf(declared.record);
  const type = recordTypeOf(declared);
  const hasDesc = Boolean(declared.desc);
  // Another id or row is another owner: a call in flight keeps the callbacks of the one it found.
  // A `desc` that arrives late, with its translation, gets the declaration another try.
  const owner = useMemo(
    () => createOwner(declared, element),
    // oxlint-disable-next-line react/exhaustive-deps
    [declared.id, row, type, hasDesc, element],
  );

  useCommitEffect(() => {
    // oxlint-disable-next-line react/immutability -- the owner is this hook's ref
    owner.declared = declared;
    page.notify();
  });

  useCommitEffect(() => {
    try {
      return page.registry.add(owner, page.report);
    } catch (refusal) {
      page.report(refusal);
      return undefined;
    }
  }, [page, owner]);
}

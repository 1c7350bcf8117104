import { useMemo } from "react";
import { type AnyAction, recordTypeOf, rowIdOf } from "../core/actions/declaration.js";
import { createOwner } from "../core/actions/owner.js";
import type { ElementPort } from "../core/ports.js";
import { usePage } from "./context.js";
import { createRegistration } from "./registration.js";
import { useCommitEffect } from "./useCommitEffect.js";

/** Registers a declaration while its component is mounted, and keeps its callbacks fresh. */
export function useDeclaration(declared: AnyAction, element?: ElementPort): void {
  const page = usePage();
  const row = rowIdOf(declared.record);
  const type = recordTypeOf(declared);
  // Another id or row is another owner: a call in flight keeps the callbacks of the one it found.
  const registration = useMemo(
    () => createRegistration(page, createOwner(declared, element)),
    // oxlint-disable-next-line react/exhaustive-deps
    [page, declared.id, row, type, element],
  );

  useCommitEffect(() => registration.update(declared));
  useCommitEffect(() => registration.withdraw, [registration]);
}

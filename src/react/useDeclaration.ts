import { useInsertionEffect, useMemo } from "react";
import { type AnyAction, type ElementPort, recordTypeOf, rowIdOf } from "../core/host.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { useHost } from "./context.js";

/** Registers a declaration while its component is mounted, and keeps its callbacks fresh. */
export function useDeclaration(declared: AnyAction, element?: ElementPort): void {
  const host = useHost();
  const row = rowIdOf(declared.record);
  const type = recordTypeOf(declared);
  // Another id or row is another owner: a call in flight keeps the callbacks of the one it found.
  const registration = useMemo(
    () => host.declare(declared, element),
    // oxlint-disable-next-line react/exhaustive-deps
    [host, declared.id, row, type, element],
  );

  registration.render();
  // Unlike a layout effect, this one is not cleaned up when the component is only hidden.
  useInsertionEffect(() => registration.unmount, [registration]);
  useCommitEffect(() => registration.update(declared));
  useCommitEffect(() => registration.withdraw, [registration]);
}

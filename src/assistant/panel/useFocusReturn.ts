import { type RefObject, useEffect } from "react";

/**
 * An element tool takes the focus with it, and the person's next words would land in the app. So
 * the field that had the focus gets it back when the turn ends, unless the person has moved on.
 */
export function useFocusReturn(field: RefObject<HTMLElement | null>, busy: boolean): void {
  useEffect(() => {
    const element = field.current;
    if (!busy || !element || document.activeElement !== element) return undefined;
    let hasMovedOn = false;
    function noteInput({ isTrusted, target }: Event): void {
      hasMovedOn ||= isTrusted && !(target as Element).closest?.("[data-surehand-ui]");
    }
    const types = ["pointerdown", "keydown"];
    for (const type of types) addEventListener(type, noteInput, true);
    return () => {
      for (const type of types) removeEventListener(type, noteInput, true);
      const isInOurUi = document.activeElement?.closest("[data-surehand-ui]");
      if (!hasMovedOn && !isInOurUi) element.focus();
    };
  }, [field, busy]);
}

import type { Flush } from "../../core/host.js";
import { popupAround } from "../modal.js";
import { isWithin } from "../tree.js";
import { saveCaret } from "./caret.js";
import { hasOpenComposition } from "./composition.js";
import { muteFocusEvents, sendFocusEvents } from "./focusEvents.js";
import { guardField } from "./guardField.js";
import { moveRealFocus, realFocus } from "./realFocus.js";
import { returnFromPopup } from "./returnFromPopup.js";
import { adoptFocus, moveSimulatedFocus, simulatedFocus } from "./simulatedFocus.js";
import type { AgentFocus } from "./soleFocus.js";
import { hidesField, noteAgentFocus } from "./typing.js";

const OPENER = "[aria-haspopup], [aria-expanded]";

/**
 * The agent's focus while the person types in `field`. The real focus stays there. If the app or an
 * editor moves it all the same, it is back before the person's next key, and the field hears nothing.
 */
export function sharedFocus(control: HTMLElement, field: HTMLElement, flush: Flush): AgentFocus {
  const real = (): HTMLElement | undefined => realFocus();
  let restoreCaret = saveCaret(field);
  /** The element that the app itself focused, such as an inline editor. A blur would close it. */
  let focusedByApp = simulatedFocus();
  let hasLeftField = false;
  const unmute = muteFocusEvents([field, control], (target) => {
    hasLeftField ||= target === field;
    return target === field || target === simulatedFocus();
  });

  function isInNewPopup(element: HTMLElement): boolean {
    const popup = popupAround(element);
    return popup !== undefined && !isWithin(control, popup) && !isWithin(field, popup);
  }

  function takeBack(taker: HTMLElement | undefined): void {
    if (taker && taker !== simulatedFocus()) {
      adoptFocus(taker);
      focusedByApp = taker;
    }
    restoreCaret();
  }

  function noteCaret(): void {
    restoreCaret = saveCaret(field);
  }

  /** A driver operates a popup by events alone, so the popup does not need the real focus. */
  function keepInField(): void {
    const taker = real();
    const popup = taker && isInNewPopup(taker) ? popupAround(taker) : undefined;
    // A dialog that the app opens in response is for the person.
    const isForPerson = popup && !popup.matches('[role="listbox"], :has([role="listbox"])');
    if (taker !== field && !isForPerson) takeBack(taker);
  }

  function settle(endsEdit: boolean): void {
    const taker = real();
    if (taker !== field && !(taker && isInNewPopup(taker))) takeBack(taker);

    const holder = real();
    const simulated = simulatedFocus();
    if (holder === field) {
      const isInUse =
        simulated?.ariaExpanded === "true" || (simulated === focusedByApp && !endsEdit);
      // The blur lets the control commit its value within this call.
      if (!isInUse) moveSimulatedFocus(undefined);
      return;
    }
    sendFocusEvents(field, "blur", holder);
    if (simulated !== holder) moveSimulatedFocus(undefined);
    if (holder) noteAgentFocus(holder);
  }

  return {
    isShared: true,
    current: () => (real() === field ? simulatedFocus() : real()),
    moveTo(element) {
      flush(() => (real() === field ? moveSimulatedFocus(element) : moveRealFocus(element)));
    },
    leave() {
      flush(() => {
        keepInField();
        moveSimulatedFocus(undefined);
      });
    },
    pause() {
      flush(keepInField);
      const stop = guardField(field, control, () => flush(keepInField), noteCaret);
      return () => {
        stop();
        if (real() === field) noteCaret();
      };
    },
    borrow(element) {
      // An input method is followed only in the documents that hold an element tool.
      const isFollowed = [document, control.ownerDocument].includes(field.ownerDocument);
      if (hasOpenComposition() || hidesField(field) || !isFollowed) return false;
      flush(() => moveRealFocus(element));
      return true;
    },
    finish(endsEdit) {
      try {
        flush(() => settle(endsEdit));
      } finally {
        unmute();
      }
      if (hasLeftField && control.matches(OPENER)) returnFromPopup(control, field, restoreCaret);
    },
  };
}

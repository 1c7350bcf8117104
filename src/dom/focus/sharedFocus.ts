import type { Flush } from "../../core/host.js";
import { isOwnUi } from "../ownUi.js";
import { saveCaret } from "./caret.js";
import { hasOpenComposition } from "./composition.js";
import { muteFocusEvents, sendFocusEvents } from "./focusEvents.js";
import { giveBack } from "./giveBack.js";
import { guardField } from "./guardField.js";
import { noteAgentAtWork } from "./keepFocus.js";
import { moveRealFocus, realFocus } from "./realFocus.js";
import { moveSimulatedFocus, simulatedFocus } from "./simulatedFocus.js";
import type { AgentFocus } from "./soleFocus.js";
import { hidesField, noteAgentFocus } from "./typing.js";

/**
 * The agent's focus while the person types in `field`. The real focus stays there. If the app or an
 * editor moves it all the same, it is back before the person's next key, and the field hears nothing.
 */
export function sharedFocus(control: HTMLElement, field: HTMLElement, flush: Flush): AgentFocus {
  const real = (): HTMLElement | undefined => realFocus();
  let restoreCaret = saveCaret(field);
  /** The element that the app itself focused, such as an inline editor. A blur would close it. */
  let focusedByApp = simulatedFocus();
  /** In WebKit an editor has then lost its caret, even if the app has focused it again. */
  let hasLeftField = false;
  const unmute = muteFocusEvents([field, control], (target) => {
    hasLeftField ||= target === field;
    return target === field || target === simulatedFocus();
  });
  noteAgentAtWork(true);

  function noteCaret(): void {
    restoreCaret = saveCaret(field);
  }

  /** The agent operates a popup by events alone, so not even a dialog needs the real focus. */
  function keepInField(): void {
    const taker = real();
    if (taker === field && !hasLeftField) return;
    if (taker && taker !== field && taker !== simulatedFocus()) focusedByApp = taker;
    giveBack(field, restoreCaret);
    hasLeftField = false;
  }

  function settle(endsEdit: boolean): void {
    keepInField();
    const holder = real();
    const simulated = simulatedFocus();
    if (holder === field) {
      const isInUse =
        simulated?.ariaExpanded === "true" || (simulated === focusedByApp && !endsEdit);
      // The blur lets the control commit its value within this call.
      if (!isInUse) moveSimulatedFocus(undefined);
      return;
    }
    // A panel of ours is out of reach only until it has left a dialog that has just closed.
    if (!isOwnUi(field)) sendFocusEvents(field, "blur", holder);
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
        noteAgentAtWork(false);
      }
    },
  };
}

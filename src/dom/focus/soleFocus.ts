import type { Flush } from "../../core/host.js";
import { noteAgentAtWork } from "./keepFocus.js";
import { moveRealFocus, realFocus } from "./realFocus.js";
import { adoptFocus } from "./simulatedFocus.js";
import { noteAgentFocus, typingField } from "./typing.js";

/** Where the agent's focus is during one interaction. */
export interface AgentFocus {
  /** Whether the person is typing elsewhere. */
  isShared: boolean;
  current: () => HTMLElement | undefined;
  moveTo: (element: HTMLElement | undefined) => void;
  /** Blurs the control, so that it takes or drops what was typed in it. */
  leave: () => void;
  /** Says that the agent waits, and the person may type. Returns a function that ends the wait. */
  pause: () => () => void;
  /** Puts the real focus on the element, unless it could not be given back as it was. */
  borrow: (element: HTMLElement) => boolean;
  /** Ends the interaction. With `endsEdit`, a field that the app focused is blurred too. */
  finish: (endsEdit: boolean) => void;
}

/** The agent's focus while nobody types elsewhere, which is the real focus. */
export function soleFocus(flush: Flush): AgentFocus {
  const personField = typingField();
  let hasLeft = false;
  noteAgentAtWork(true);
  return {
    isShared: false,
    current: () => realFocus(),
    moveTo: (element) => flush(() => moveRealFocus(element)),
    leave() {
      hasLeft = true;
      flush(() => moveRealFocus(undefined));
    },
    pause: () => () => {},
    borrow(element) {
      flush(() => moveRealFocus(element));
      return true;
    },
    finish() {
      if (hasLeft && personField && !realFocus()) flush(() => moveRealFocus(personField));
      noteAgentAtWork(false);
      const focused = realFocus();
      if (!focused) return;
      // The field stays the person's, but what the agent entered is committed when the agent moves on.
      if (focused === personField) flush(() => adoptFocus(focused));
      else noteAgentFocus(focused);
    },
  };
}

import { CONTROL_TIMEOUTS, type Flush, type UiPort } from "../../core/host.js";
import type { ElementPrimitive } from "../control.js";
import { sharedFocus } from "../focus/sharedFocus.js";
import { type AgentFocus, soleFocus } from "../focus/soleFocus.js";
import { typingField } from "../focus/typing.js";
import { listen } from "../listen.js";
import { isOwnUi } from "../ownUi.js";
import { focusedElement } from "../tree.js";
import { asAgent, type Author } from "../unsaved/agent.js";
import { committed, nextTimer, until } from "../waiting.js";

/** What an interaction needs of the call that it belongs to. */
export interface Run {
  ui: UiPort | undefined;
  signal: AbortSignal;
  author: Author;
  /** Keeps what the control shows out of messages and results. */
  isSecret?: boolean;
  /** Whether the control is left afterwards in any case, as each field of a form is. */
  movesOn?: boolean;
  /** The value that the same call has yet to give to another control. */
  valueFor?: (control: HTMLElement) => unknown;
  /** Whether the caller will wait for a debounce of this length later, so that the field need not. */
  waitsLater?: (delay: number) => boolean;
  /** Hears that typed text was refused, before the old text is put back. */
  onRefusal?: () => void;
}

/**
 * Does things to the page one at a time. React renders after each, as it would between a person's
 * events, so that a later event meets the handlers that an earlier one set up.
 */
export interface Hand {
  /** @returns false if a handler prevented the default. */
  fire: (target: Element, event: Event) => boolean;
  does: Flush;
  focus: AgentFocus;
  /** Lets React commit, then waits a moment for the condition. It rejects if the call has ended. */
  sees: (condition: () => unknown, ms?: number) => Promise<boolean>;
  /** Lets the timers that are due run. */
  rests: () => Promise<void>;
  /** The same hand for tidying up, whose waits go on after the call has ended. */
  afterCancel: () => Hand;
  isSecret: boolean;
  movesOn: boolean;
  valueFor: (control: HTMLElement) => unknown;
  waitsLater: (delay: number) => boolean;
  onRefusal: () => void;
}

export const BUBBLING = { bubbles: true, cancelable: true, composed: true };

const atOnce: Flush = (work) => work();

/** @param around Wraps each thing that the hand does. */
export function createHand(
  control: HTMLElement,
  primitive: ElementPrimitive,
  run: Run,
  around: Flush = atOnce,
): Hand {
  const { ui, author, isSecret = false, movesOn = false, valueFor = () => undefined } = run;
  const flush: Flush = (work) => around(() => asAgent(author, () => (ui?.flush ?? atOnce)(work)));

  function takeFocus(): AgentFocus {
    const field = focusToKeep(primitive);
    // A person who is in the control itself is not typing elsewhere.
    const isShared = field !== undefined && field !== control;
    return isShared ? sharedFocus(control, field, flush) : soleFocus(flush);
  }
  let focus = takeFocus();

  /** The person may use the page while the agent waits. If they move, the focus is theirs again. */
  async function pausing<Result>(wait: () => Promise<Result>): Promise<Result> {
    let resume = focus.pause();
    let hasMoved = false;
    const stop = onPersonMove(() => {
      resume();
      resume = () => {};
      if (!hasMoved) focus.finish(false);
      hasMoved = true;
    });
    try {
      return await wait();
    } finally {
      stop();
      resume();
      if (hasMoved) focus = takeFocus();
    }
  }

  function handUntil(signal: AbortSignal | undefined): Hand {
    return {
      fire: (target, event) => flush(() => target.dispatchEvent(event)),
      does: flush,
      get focus() {
        return focus;
      },
      sees: (condition, ms = CONTROL_TIMEOUTS.change) =>
        pausing(async () => {
          await committed(ui, signal);
          return until(condition, control, ms, signal);
        }),
      rests: () => pausing(() => nextTimer(signal)),
      afterCancel: () => handUntil(undefined),
      isSecret,
      movesOn,
      valueFor,
      waitsLater: (delay) => run.waitsLater?.(delay) ?? false,
      onRefusal: () => run.onRefusal?.(),
    };
  }
  return handUntil(run.signal);
}

function onPersonMove(listener: () => void): () => void {
  return listen([window], ["pointerdown", "keydown"], (event) => {
    const isMove = event.type === "pointerdown" || (event as KeyboardEvent).code === "Tab";
    if (event.isTrusted && isMove) listener();
  });
}

function focusToKeep(primitive: ElementPrimitive): HTMLElement | undefined {
  const focused = focusedElement(document);
  // An Enter that was meant for a button of the chat must not press the clicked control again.
  return primitive === "click" && focused && isOwnUi(focused) ? focused : typingField();
}

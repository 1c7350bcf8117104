import { replaceProps } from "../fibers.js";
import { listen } from "../listen.js";
import { closest, lineage } from "../tree.js";
import { BUBBLING, type Hand } from "./hand.js";

// Many handlers still read `keyCode`, so the named keys are those that we know it for.
const KEY_CODES = new Map(
  Object.entries({
    Backspace: 8,
    Tab: 9,
    Enter: 13,
    Escape: 27,
    Space: 32,
    PageUp: 33,
    PageDown: 34,
    End: 35,
    Home: 36,
    ArrowLeft: 37,
    ArrowUp: 38,
    ArrowRight: 39,
    ArrowDown: 40,
    Delete: 46,
  }),
);
const CHORD = /^((?:(?:Control|Shift|Alt|Meta)\+)*)(F\d\d?|[A-Z][A-Za-z]+|.)$/u;

export const KEY_HINT = `One character, or ${[...KEY_CODES.keys()].join(", ")} or F1 to F12. Modifiers go first, as in Control+k`;

export function parseKey(chord: string): (KeyboardEventInit & { key: string }) | undefined {
  const [, modifiers = "", name = ""] = CHORD.exec(chord === " " ? "Space" : chord) ?? [];
  const keyCode = KEY_CODES.get(name) ?? codeOfUnnamed(name);
  if (keyCode === undefined) return undefined;
  const code = /^[a-z]$/i.test(name)
    ? `Key${name.toUpperCase()}`
    : /^\d$/.test(name)
      ? `Digit${name}`
      : name;
  return {
    ...BUBBLING,
    key: name === "Space" ? " " : name,
    code,
    keyCode,
    ctrlKey: modifiers.includes("Control"),
    shiftKey: modifiers.includes("Shift"),
    altKey: modifiers.includes("Alt"),
    metaKey: modifiers.includes("Meta"),
  };
}

function codeOfUnnamed(name: string): number | undefined {
  if (/^F([1-9]|1[0-2])$/.test(name)) return 111 + Number(name.slice(1));
  return isCharacter(name) ? name.toUpperCase().charCodeAt(0) : undefined;
}

export function isCharacter(key: string): boolean {
  return /^.$/u.test(key);
}

/**
 * Sends a key to a widget's own handlers. It has no default action, so it never submits a form.
 *
 * @returns whether a handler took the key.
 */
export function pressKey(hand: Hand, element: HTMLElement, key: string): boolean {
  const init = parseKey(key);
  const isTaken = !hand.fire(element, new KeyboardEvent("keydown", init));
  hand.fire(element, new KeyboardEvent("keyup", init));
  return isTaken;
}

/** Sends Enter to a widget, and keeps it from a form or dialog around it that would submit on it. */
export function pressEnterWithin(hand: Hand, element: HTMLElement): void {
  const around = closest(element, 'form, dialog, [role="dialog"]');
  const undo = [...(around ? lineage(around) : [])].map((it) =>
    replaceProps(it, { onKeyDown: undefined }),
  );
  const stop = listen([element.getRootNode()], ["submit"], (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  try {
    hand.fire(element, new KeyboardEvent("keydown", parseKey("Enter")));
  } finally {
    for (const restore of [stop, ...undo]) restore();
  }
}

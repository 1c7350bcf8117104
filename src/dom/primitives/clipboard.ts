import { hasLayout } from "../visibility.js";
import { BUBBLING, type Hand } from "./hand.js";

// These events carry data of their own. The person's clipboard is neither read nor written.

/** @returns whether a handler took the event. */
function send(hand: Hand, target: Element, type: "copy" | "paste", data: DataTransfer): boolean {
  const event = new ClipboardEvent(type, BUBBLING);
  // Firefox ignores the data that is passed to the constructor.
  Object.defineProperty(event, "clipboardData", { value: data });
  return !hand.fire(target, event);
}

/** Some editors leave a `paste` to the browser, and take the `beforeinput` that it causes. */
function insert(hand: Hand, target: Element, data: DataTransfer): boolean {
  const event = new InputEvent("beforeinput", BUBBLING);
  // As with a clipboard event, the constructor cannot be relied on to keep the data.
  Object.defineProperties(event, {
    inputType: { value: "insertFromPaste" },
    dataTransfer: { value: data },
  });
  return !hand.fire(target, event);
}

/** Offers the content to the widget's own handlers, and says whether one took it. */
export function paste(hand: Hand, target: Element, content: string | DataTransfer): boolean {
  // jsdom has no clipboard events.
  if (!hasLayout(target.ownerDocument)) return false;
  if (typeof content !== "string")
    return send(hand, target, "paste", content) || insert(hand, target, content);
  const data = new DataTransfer();
  data.setData("text/plain", content);
  return send(hand, target, "paste", data);
}

/** What the widget's own handlers would put on the clipboard, if any of them answers. */
export function copy(hand: Hand, target: Element): DataTransfer | undefined {
  if (!hasLayout(target.ownerDocument)) return undefined;
  const data = new DataTransfer();
  send(hand, target, "copy", data);
  return data.types.includes("text/plain") ? data : undefined;
}

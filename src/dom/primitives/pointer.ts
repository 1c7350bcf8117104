import { closest, lineage } from "../tree.js";
import { BUBBLING, type Hand } from "./hand.js";

const FOCUSABLE =
  "button, a[href], input, select, textarea, summary, [tabindex], [contenteditable]";

let hovered: WeakRef<Element> | undefined;

function pointAt(element: Element): PointerEventInit {
  const { left, top, width, height } = element.getBoundingClientRect();
  const position = { clientX: left + width / 2, clientY: top + height / 2 };
  return { ...BUBBLING, ...position, pointerId: 1, pointerType: "mouse", isPrimary: true };
}

/** Moves the pointer from where our last action left it onto the element. */
export function hover(
  hand: Hand,
  element: HTMLElement,
  at: PointerEventInit = pointAt(element),
): void {
  const last = hovered?.deref();
  const from = last?.isConnected ? last : undefined;
  hovered = new WeakRef(element);
  // Pointer events say with -1 that no button changed.
  const moving = { pointer: { ...at, button: -1 }, mouse: at };

  if (from !== element) {
    const [oldPath, newPath] = [from ? [...lineage(from)] : [], [...lineage(element)]];
    const left = oldPath.filter((it) => !newPath.includes(it));
    const entered = newPath.filter((it) => !oldPath.includes(it)).reverse();
    for (const [device, Kind] of [
      ["pointer", PointerEvent],
      ["mouse", MouseEvent],
    ] as const) {
      const cross = (
        target: Element,
        type: string,
        relatedTarget: Element | null,
        bubbles: boolean,
      ): boolean => {
        const spread = { bubbles, cancelable: bubbles, composed: bubbles };
        return hand.fire(
          target,
          new Kind(device + type, { ...moving[device], ...spread, relatedTarget }),
        );
      };
      if (from) cross(from, "out", element, true);
      for (const target of left) cross(target, "leave", element, false);
      cross(element, "over", from ?? null, true);
      for (const target of entered) cross(target, "enter", from ?? null, false);
    }
  }
  hand.fire(element, new PointerEvent("pointermove", moving.pointer));
  hand.fire(element, new MouseEvent("mousemove", at));
}

/** Presses and releases the pointer on a bare part of the page, without the click that might activate it. */
export function pressOn(hand: Hand, element: Element): void {
  const at = { ...pointAt(element), clientX: 0, clientY: 0 };
  hand.fire(element, new PointerEvent("pointerdown", { ...at, buttons: 1, pressure: 0.5 }));
  hand.fire(element, new MouseEvent("mousedown", { ...at, buttons: 1, detail: 1 }));
  hand.fire(element, new PointerEvent("pointerup", at));
  hand.fire(element, new MouseEvent("mouseup", { ...at, detail: 1 }));
}

/** Presses and releases the pointer as a drag of no length. A `mousedown` would make a slider jump. */
export async function tap(hand: Hand, element: Element): Promise<void> {
  const at = pointAt(element);
  hand.fire(element, new PointerEvent("pointerdown", { ...at, buttons: 1, pressure: 0.5 }));
  try {
    await hand.rests();
  } finally {
    hand.fire(element, new PointerEvent("pointerup", at));
    hand.fire(element, new MouseEvent("mouseup", { ...at, detail: 1 }));
  }
}

/** @param surface What a person sees of the element. A widget may go by where the pointer is. */
export function click(hand: Hand, element: HTMLElement, surface: Element = element): void {
  const at = pointAt(surface);
  hover(hand, element, at);

  // Preventing `pointerdown` suppresses the mouse events, but not the click.
  const withMouse = hand.fire(
    element,
    new PointerEvent("pointerdown", { ...at, buttons: 1, pressure: 0.5 }),
  );
  const focusable = closest(element, FOCUSABLE) as HTMLElement | undefined;
  if (
    withMouse &&
    hand.fire(element, new MouseEvent("mousedown", { ...at, buttons: 1, detail: 1 }))
  ) {
    hand.focus.moveTo(focusable);
  }
  hand.fire(element, new PointerEvent("pointerup", at));
  if (withMouse) hand.fire(element, new MouseEvent("mouseup", { ...at, detail: 1 }));
  if (element.isConnected) hand.fire(element, new PointerEvent("click", { ...at, detail: 1 }));
}

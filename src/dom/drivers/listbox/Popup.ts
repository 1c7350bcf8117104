import { CONTROL_TIMEOUTS } from "../../../core/host.js";
import { isTextField } from "../../control.js";
import { describeElement } from "../../describe.js";
import { typeText } from "../../primitives/fill.js";
import type { Hand } from "../../primitives/hand.js";
import { pressKey } from "../../primitives/keys.js";
import { click } from "../../primitives/pointer.js";
import { descendantsOf, referencedBy } from "../../tree.js";
import { hiddenBy } from "../../visibility.js";
import { pressBeside } from "../leave.js";
import { chipTexts } from "./display.js";
import { isStandIn } from "./standIn.js";

const LISTBOX = '[role="listbox"]';

/** The list of a custom select, for the length of one call. It opens, searches and closes it. */
export class Popup {
  readonly hand: Hand;
  readonly control: HTMLElement;
  /** For a control that does not name its list, the list is the one that was not there before. */
  readonly #otherLists: Set<Element>;
  #lastList: HTMLElement | undefined;
  #search:
    | { field: HTMLInputElement | HTMLTextAreaElement; before: string; typed: string }
    | undefined;
  #isTouched = false;
  /** Whether the control has taken text that was none of its options. */
  hasFreeText = false;
  /** The texts that the control has split into several values, which must not be typed again. */
  readonly splitTexts = new Set<string>();

  constructor(hand: Hand, control: HTMLElement) {
    this.hand = hand;
    this.control = control;
    this.#otherLists = new Set(this.#visibleLists());
  }

  get listbox(): HTMLElement | undefined {
    const { control } = this;
    if (control.matches(LISTBOX)) return control;
    if (control.getAttribute("aria-expanded") === "false") return undefined;
    const named = [
      ...referencedBy(control, "aria-controls"),
      ...referencedBy(control, "aria-owns"),
    ];
    const listbox =
      named
        .flatMap((it) => (it.matches(LISTBOX) ? it : [...descendantsOf(it)]))
        .find((it) => it.matches(LISTBOX) && !hiddenBy(it)) ??
      this.#visibleLists().find((it) => !this.#otherLists.has(it));
    this.#lastList = listbox ?? this.#lastList;
    return listbox;
  }

  /** The control itself if it takes text, or else a search field inside the popup. */
  get searchField(): HTMLInputElement | HTMLTextAreaElement | undefined {
    const inside = referencedBy(this.control, "aria-controls").flatMap((it) => [
      ...it.querySelectorAll("input"),
    ]);
    return [this.control, ...inside]
      .filter(isTextField)
      .find((it) => !it.readOnly && it.getAttribute("aria-readonly") !== "true");
  }

  get #isOpen(): boolean {
    const { control } = this;
    if (!control.isConnected || control.matches(LISTBOX)) return false;
    return control.getAttribute("aria-expanded") === "true" || this.listbox !== undefined;
  }

  /** A control that searches may show no list until something is typed. */
  async open(): Promise<void> {
    const { hand, control } = this;
    if (this.listbox) return;
    this.#isTouched = true;
    if (!this.#isOpen) click(hand, control);
    if (await hand.sees(() => this.#isOpen, isTextField(control) ? 0 : undefined)) return;
    // On a button, the arrow key might change the value instead.
    if (isTextField(control)) pressKey(hand, control, "ArrowDown");
    if ((await hand.sees(() => this.#isOpen)) || this.searchField) return;
    throw new Error(`${describeElement(control)} opened no list of options`);
  }

  search(text: string): void {
    const field = this.searchField;
    if (!field) return;
    this.#search = { field, before: this.#search?.before ?? field.value, typed: text };
    const { hand } = this;
    const shown = chipTexts(this.control).join();
    typeText(hand, field, text);
    if (field.value !== text && chipTexts(this.control).join() !== shown) this.splitTexts.add(text);
    // A widget may take text that arrives without the real focus for autofill, and ignore it.
    else if (field.value !== text && hand.focus.isShared && hand.focus.borrow(field)) {
      typeText(hand, field, text);
    }
  }

  get textBeforeSearch(): string | undefined {
    return this.#search?.before ?? this.searchField?.value;
  }

  /** Leaves the text in the field when the list closes, since it is now the widget's own. */
  keepSearch(): void {
    this.#search = undefined;
    this.#isTouched = true;
  }

  /** Chooses the option, or in a multi-select turns it on or off. */
  choose(option: HTMLElement): void {
    if (isStandIn(option)) pressKey(this.hand, this.control, "Enter");
    else click(this.hand, option);
    this.keepSearch();
  }

  /** Closes the list and leaves the control, so that it shows its value and not a search. */
  async close(): Promise<void> {
    const { control } = this;
    const hand = this.hand.afterCancel();
    if (!this.#isTouched && !this.#search) return;
    this.#isTouched = false;
    // Some controls take the text that is left in them as their value.
    const search = this.#search;
    if (search && search.field.value === search.typed) typeText(hand, search.field, search.before);
    this.#search = undefined;

    // Leaving comes first, since an Escape may also reach a dialog around the control.
    const isInput = isTextField(control);
    if (isInput) hand.focus.leave();
    const closes = (ms?: number): Promise<boolean> => hand.sees(() => !this.#isOpen, ms);
    let isClosed = await closes(isInput ? CONTROL_TIMEOUTS.dismissal : 0);
    if (!isClosed) {
      pressKey(hand, isInput ? control : (this.listbox ?? control), "Escape");
      isClosed = await closes();
    }
    if (!isClosed) {
      click(hand, control);
      isClosed = await closes();
    }
    if (!isClosed) {
      pressBeside(hand, control);
      isClosed = await closes();
    }
    if (isClosed) await this.#waitUntilGone(hand);
  }

  /** A popup that fades out still covers the page, and takes the focus to its control at the end. */
  async #waitUntilGone(hand: Hand): Promise<void> {
    const list = this.#lastList;
    const { control } = this;
    if (!list || !control.isConnected) return;
    const isGone = (): unknown =>
      !list.isConnected ||
      !list.firstElementChild ||
      hiddenBy(list) ||
      getComputedStyle(list).pointerEvents === "none";
    await hand.sees(isGone, CONTROL_TIMEOUTS.exitAnimation);
    if (isTextField(control)) return;
    await hand.sees(() => hand.focus.current() === control, CONTROL_TIMEOUTS.focusReturn);
  }

  #visibleLists(): HTMLElement[] {
    const roots = new Set([this.control.getRootNode() as ParentNode, this.control.ownerDocument]);
    return [...roots]
      .flatMap((root) => [...root.querySelectorAll<HTMLElement>(LISTBOX)])
      .filter((it) => !hiddenBy(it));
  }
}

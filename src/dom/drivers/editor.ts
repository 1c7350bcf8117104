import { clip } from "../../core/host.js";
import { isTextField } from "../control.js";
import { collapse, describeElement } from "../describe.js";
import { editorBoxOf } from "../editorBox.js";
import { propsOf, textPropsInside } from "../fibers.js";
import { copy, paste } from "../primitives/clipboard.js";
import { fill, restoreMarkup, saveNodes } from "../primitives/fill.js";
import { BUBBLING, type Hand } from "../primitives/hand.js";
import { pressKey } from "../primitives/keys.js";
import { hasLayout } from "../visibility.js";
import { awaitDebounce, timed } from "./debounce.js";
import { type Field, type Formatted, NOT_TAKEN, UNREAD } from "./field.js";
import { awaitOldValue, handOver } from "./handOver.js";
import { ownComponents, watchOwners } from "./heldValue.js";
import { corrects, entered } from "./leave.js";
import { notAccepted } from "./refusal.js";
import { isFormatOf, significant } from "./sameText.js";

// An editor may render only the lines in view, and may take its keys through a hidden input. So the
// page does not hold its text. Selecting all and copying asks the editor itself.

/** An editor's whole text, and what it would put on the clipboard. */
interface Content {
  text: string;
  copied?: DataTransfer;
}

const MAX_SHOWN = 200;

const UNEDITABLE = '[contenteditable="false"]';

const withNewlines = (text: string): string => text.replace(/\r\n?/g, "\n");

/** A placeholder is drawn inside the editor. Unlike a mention or an image, it lets clicks through. */
function showsPlaceholder(editor: HTMLElement, text: string): boolean {
  return [...editor.querySelectorAll(UNEDITABLE)].some(
    (it) =>
      collapse(it.textContent) === collapse(text) && getComputedStyle(it).pointerEvents === "none",
  );
}

/** A rich-text editor or a code editor. */
export function editorField(element: HTMLElement): Field {
  const box = editorBoxOf(element);
  // Code is pasted, since an editor indents and completes what is typed. Prose is typed, since an
  // editor turns what is pasted into formatting.
  const isCode = box !== undefined || element.matches('[spellcheck="false"][autocorrect="off"]');

  function shown(): string {
    const surface = box ?? element;
    const text = (surface.innerText ?? surface.textContent).replace(/\n+/g, "\n").trim();
    return showsPlaceholder(element, text) ? "" : text;
  }

  /** For an editor that has React draw its model, what React was given. Its copy may come from the page. */
  const rendered = (): string =>
    propsOf(element)["onCopy"] ? textPropsInside(element).join() : "";

  function read(): string {
    const values = isCode ? ownComponents(element).map(({ props }) => props["value"]) : [];
    const text = values.find((it) => typeof it === "string");
    if (text === undefined) return shown();
    // Tabs have a `value` too. The editor's own has each line that is in view, apart from its number.
    const lines = shown()
      .split("\n")
      .map(significant)
      .filter((it) => /\D/.test(it));
    const whole = significant(text);
    const fits = lines.length > 0 ? lines.every((it) => whole.includes(it)) : !/\D/.test(whole);
    return fits ? text : shown();
  }

  /** @returns whether the editor is known to have selected all of its text. */
  async function selectAll(hand: Hand): Promise<boolean> {
    const { ownerDocument } = element;
    await hand.sees(() => true);
    if (!hand.focus.borrow(element)) return false;
    const modifier = /Mac|iP/.test(navigator.platform) ? "Meta" : "Control";
    if (isCode && pressKey(hand, element, `${modifier}+a`)) return true;
    if (box) return false;
    ownerDocument.getSelection()?.selectAllChildren(element);
    // Editors learn of a selection from this event, which the browser would send only later.
    hand.does(() => ownerDocument.dispatchEvent(new Event("selectionchange")));
    // One that follows the event only after a delay catches up before an input, also an empty one.
    if (rendered()) hand.fire(element, new InputEvent("beforeinput", BUBBLING));
    return true;
  }

  /** Leaves all of the text selected. It gives nothing for code that may be rendered only in part. */
  async function contentOf(hand: Hand): Promise<Content | undefined> {
    if (!hasLayout(element.ownerDocument)) return { text: shown() };
    if (!(await selectAll(hand))) return isCode ? undefined : { text: shown() };
    const copied = copy(hand, element);
    if (copied) return { text: withNewlines(copied.getData("text/plain")), copied };
    if (!box) return { text: shown() };
    if (!isTextField(element)) return { text: "" };
    // An editor may instead put the selection into its input, for the browser to copy.
    return { text: element.value.slice(element.selectionStart ?? 0, element.selectionEnd ?? 0) };
  }

  async function pasteOver(hand: Hand, content: string | DataTransfer): Promise<boolean> {
    if (!(await selectAll(hand))) return false;
    return content === "" ? pressKey(hand, element, "Backspace") : paste(hand, element, content);
  }

  /** The person's next key must not replace the whole text. */
  function deselect(hand: Hand): void {
    if (isCode && pressKey(hand, element, "ArrowRight")) return;
    const selection = element.ownerDocument.getSelection();
    if (!box && element.contains(selection?.anchorNode ?? null)) selection?.collapseToEnd();
  }

  async function set(hand: Hand, given: string): Promise<Formatted> {
    // An editor with a hidden input believes only the real focus, which selecting its text gives it.
    if (hand.focus.current() !== element) entered.add(element);
    if (!box) hand.focus.moveTo(element);
    const [markup, shownBefore] = [element.innerHTML, shown()];
    const restoreNodes = saveNodes(element);
    const old = await contentOf(hand);
    if (!old) {
      throw new Error(
        `${describeElement(element)} is an editor whose text cannot be read now, so it was left as it is`,
      );
    }
    const held = watchOwners(element, 1, (value) => {
      const texts = typeof value === "string" ? [value, value.replace(/<[^>]*>|&\w+;/g, "")] : [];
      return texts.some((it) => significant(it) === significant(old.text));
    });
    let now = old.text;
    /** What the editor last said of itself, and what the page showed then. */
    let model = { text: old.text, rendered: rendered(), shown: shownBefore };
    /** Whether the page shows text that the editor's own model does not have. */
    let isOnlyDrawn = false;

    /** A rich-text editor chooses its own line breaks and spaces. */
    function has(text: string): boolean {
      if (isCode && (old?.copied || box || now !== shown())) {
        // Some editors copy a whole line when nothing is selected.
        return now === withNewlines(text) || (text === "" && now === "\n");
      }
      return [now, ...(isOnlyDrawn ? [] : [shown()])].some((it) => collapse(it) === collapse(text));
    }

    async function takes(text: string, from: string): Promise<boolean> {
      await hand.sees(() => shown() !== from || collapse(shown()) === collapse(text));
      if (!isCode) await hand.sees(() => collapse(shown()) === collapse(text));
      if (!element.isConnected) return false;
      const content = (await contentOf(hand)) ?? { text: shown() };
      // A copy may be Markdown, so it need not equal the text. It must have changed with it, though.
      const isKept = model.rendered
        ? rendered() === model.rendered
        : content.copied !== undefined && content.text === model.text;
      isOnlyDrawn = isKept && collapse(shown()) !== collapse(model.shown);
      if (!isOnlyDrawn) model = { text: content.text, rendered: rendered(), shown: shown() };
      now = model.text;
      return has(text);
    }

    async function putBack({ text, copied }: Content): Promise<void> {
      const from = shown();
      // The model still has the old text, so only the page has to be put back.
      if (isOnlyDrawn) restoreNodes();
      const isPasted =
        isOnlyDrawn ||
        ((isCode || copied) && (await pasteOver(hand, isCode ? text : (copied ?? ""))));
      if (!isPasted && !box) restoreMarkup(hand, element, markup);
      await takes(text, from);
    }

    if (isCode && has(given)) return undefined;
    const [isShown, delay] = await timed(async () => {
      if (!(isCode && (await pasteOver(hand, given))) && !box) fill(hand, element, given);
      if (!(await takes(given, shownBefore))) return false;
      deselect(hand);
      // With no `value` to follow, nothing would show that the app waits for the blur.
      if (!held.isKnown && (hand.movesOn || entered.has(element))) hand.focus.leave();
      return true;
    });
    if (!element.isConnected) return UNREAD;
    const isFormatted = !isShown && !isCode && now !== old.text && isFormatOf(now, given);
    const isStale = (): boolean => collapse(now) !== collapse(old.text) && !held.hasChanged();
    if (isShown || isFormatted) {
      deselect(hand);
      await awaitDebounce(hand, delay, () => held.isKnown && !isStale());
      await handOver(hand, element, { isStale }, hand.movesOn);
      // The lines in view settle after a few frames, and a form reads them again later.
      if (isCode) while (await corrects(hand, shown, shown()));
      if (!isStale()) return isShown ? undefined : { shows: now };
      // The app may use `value` only for the first text. A form cannot be submitted on that guess.
      if (!hand.movesOn) return { shows: clip(now, MAX_SHOWN), note: NOT_TAKEN };
    }

    const instead = now;
    if (isOnlyDrawn || !has(old.text)) await putBack(old);
    const text = has(old.text) ? old.text : now;
    const app = { isIgnored: isShown, holds: await awaitOldValue(hand, held) };
    throw notAccepted(hand, { element, read: () => text }, old.text, instead, app);
  }

  return {
    kind: "text",
    element,
    read,
    set: (hand, value) =>
      set(hand, String(value)).finally(() => {
        if (element.isConnected) deselect(hand);
        if (box && hand.focus.isShared) hand.focus.leave();
      }),
  };
}

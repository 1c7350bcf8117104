/** An app's own validation adds a message to the mark. */
const BARE_MARK = '[aria-invalid="true"]:not([aria-describedby], [aria-errormessage])';

/** The inputs that were seen to mark typed text. Any other mark may be left from a submission. */
const marking = new WeakSet<Element>();

/**
 * A date picker may keep text that it did not take, and mark it as invalid. Call this before typing.
 * The returned function says whether that has happened.
 */
export function watchOwnMark(input: Element): () => boolean {
  const wasMarked = input.matches(BARE_MARK);
  return () => {
    const isMarked = input.matches(BARE_MARK);
    if (isMarked && !wasMarked) marking.add(input);
    return isMarked && marking.has(input);
  };
}

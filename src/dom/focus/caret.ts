/** Returns a function that puts the focus, the caret and the selection back in the field. */
export function saveCaret(field: HTMLElement): () => void {
  const focus = (): void => field.focus({ preventScroll: true });
  // An input or a textarea remembers its own selection.
  const selection = field.isContentEditable ? selectionAround(field) : null;
  const range = selection && rangeIn(field, selection);
  if (!range || !field.contains(range.startContainer)) return focus;

  const isBackward =
    selection.direction === "backward" ||
    (selection.focusNode === range.startContainer && selection.focusOffset === range.startOffset);
  return () => {
    focus();
    const start = [range.startContainer, range.startOffset] as const;
    const end = [range.endContainer, range.endOffset] as const;
    if (isBackward) selection.setBaseAndExtent(...end, ...start);
    else selection.setBaseAndExtent(...start, ...end);
  };
}

/** A live range, which follows later changes to the text. */
function rangeIn(field: HTMLElement, selection: Selection): Range | undefined {
  const plain = selection.rangeCount > 0 ? selection.getRangeAt(0) : undefined;
  const root = field.getRootNode() as ShadowRoot;
  if (!root.host || (plain && field.contains(plain.startContainer))) return plain?.cloneRange();
  // WebKit shows the nodes inside a shadow root only to a caller that names the root.
  const [composed] = selection.getComposedRanges?.({ shadowRoots: [root] }) ?? [];
  if (!composed) return undefined;
  const range = field.ownerDocument.createRange();
  range.setStart(composed.startContainer, composed.startOffset);
  range.setEnd(composed.endContainer, composed.endOffset);
  return range;
}

/** In Chromium, only a shadow root's own selection shows the nodes inside it. */
function selectionAround(field: HTMLElement): Selection | null {
  const root = field.getRootNode() as Partial<Document>;
  return root.getSelection?.() ?? field.ownerDocument.getSelection();
}

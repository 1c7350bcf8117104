import { type KeyboardEvent, type ReactElement, type ReactNode, useRef } from "react";
import type { ConfirmRequest } from "../../core/index.js";
import { showPrompt } from "../../dom/layers/showPrompt.js";
import { isComposing } from "../../ui/isComposing.js";
import { useCommitEffect } from "../../ui/useCommitEffect.js";

interface PromptFrameProps {
  request: ConfirmRequest;
  /** The content gives its title the id `${id}-title`, and its summary `${id}-summary`. */
  id: string;
  children: ReactNode;
}

/** The dialog around an approval or a handoff. Escape declines. */
export function PromptFrame({ request, id, children }: PromptFrameProps): ReactElement {
  const { signal } = request;
  const isHandoff = request.handoff !== undefined;
  const dialog = useRef<HTMLDialogElement>(null);

  useCommitEffect(
    () => showPrompt(dialog.current as HTMLDialogElement, signal, isHandoff),
    [signal, isHandoff],
  );
  // A problem makes the foot taller, so it may cover the field that is being edited.
  useCommitEffect(() => revealField(dialog.current), [request.problem]);

  function declineOnEscape(event: KeyboardEvent): void {
    if (event.key === "Escape" && !isComposing(event)) request.decline();
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- it only scrolls
    <dialog
      ref={dialog}
      className="sh-prompt"
      role="alertdialog"
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-summary`}
      tabIndex={-1}
      onKeyDown={declineOnEscape}
      onFocus={({ currentTarget }) => revealField(currentTarget)}
      // A file picker that is dismissed fires `cancel` too, and that event bubbles.
      onCancel={({ target, currentTarget }) => target === currentTarget && request.decline()}
    >
      {children}
    </dialog>
  );
}

/** Scrolls the focused field clear of the foot. WebKit's own scrolling ignores `scroll-padding`. */
function revealField(dialog: HTMLElement | null): void {
  dialog?.querySelector("fieldset :focus")?.scrollIntoView?.({ block: "nearest" });
}

import { type KeyboardEvent, type ReactElement, type ReactNode, useId, useState } from "react";
import { flushSync } from "react-dom";
import { openPanels } from "../dom/layers/panels.js";
import { IconButton } from "./IconButton.js";
import { isComposing } from "./isComposing.js";
import { Layer } from "./Layer.js";
import { claimButtonRoom, claimRoom } from "./room.js";
import { stepAside } from "./stepAside.js";
import { useCommitEffect } from "./useCommitEffect.js";
import dockCss from "./dock.css?inline";

interface DockProps {
  side: "left" | "right";
  title: string;
  /** Shown beside the title. */
  note?: string | undefined;
  /** Buttons at the end of the heading. */
  tools?: ReactNode;
  labels: { close: string; move: string };
  css: string;
  isolated?: boolean;
  open: boolean;
  onOpenChange: (open: boolean) => void;
  /** Mounted only while the panel is open. */
  children: ReactNode;
}

/** A panel at one side of the window, which folds into a button. */
export function Dock(props: DockProps): ReactElement {
  const { side, title, note, tools, labels, css, isolated, open, onOpenChange, children } = props;
  const titleId = useId();
  const [root, setRoot] = useState<HTMLElement | null>(null);
  // The page makes room for the panel, but what is fixed to the window can still lie under it.
  const [isMoved, setIsMoved] = useState(false);

  useCommitEffect(
    () => (open && root ? claimRoom(root, () => onOpenChange(false)) : claimButtonRoom()),
    [open, root, isMoved, onOpenChange],
  );
  useCommitEffect(() => (root && !open ? stepAside(root) : undefined), [open, root]);
  useCommitEffect(() => {
    if (!open || !root) return undefined;
    openPanels.set(root, () => flushSync(() => setIsMoved((was) => !was)));
    return () => void openPanels.delete(root);
  }, [open, root]);

  function toggle(): void {
    // The button that has the focus goes, so the focus follows into what replaces it.
    flushSync(() => onOpenChange(!open));
    const preferred = root?.querySelector<HTMLElement>("[data-autofocus]");
    (
      preferred ?? root?.querySelector<HTMLElement>("[data-icon=close], .sh-dock-launcher")
    )?.focus();
  }

  function closeOnEscape(event: KeyboardEvent): void {
    if (open && event.key === "Escape" && !isComposing(event)) toggle();
  }

  return (
    <Layer css={dockCss + css} purpose="panel" isolated={isolated}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- it hears its controls' keys */}
      <aside
        ref={setRoot}
        className="sh-dock"
        data-side={side}
        data-open={open}
        data-moved={isMoved}
        aria-labelledby={titleId}
        // A click on text keeps the focus here, so that Escape does not go to the app's modal.
        tabIndex={-1}
        onKeyDown={closeOnEscape}
      >
        {open ? (
          <>
            <div className="sh-dock-head">
              <h2 id={titleId}>{title}</h2>
              {note && <span className="sh-badge">{note}</span>}
              <div className="sh-dock-tools">
                {tools}
                <IconButton icon="move" label={labels.move} onClick={() => setIsMoved(!isMoved)} />
                <IconButton icon="close" label={labels.close} onClick={toggle} />
              </div>
            </div>
            {children}
          </>
        ) : (
          <button
            type="button"
            id={titleId}
            className="sh-button sh-dock-launcher"
            onClick={toggle}
          >
            {title}
          </button>
        )}
      </aside>
    </Layer>
  );
}

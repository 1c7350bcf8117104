import { reclaimFocus } from "../focus/keepFocus.js";
import { nativeModal } from "../modal.js";
import { keepScrollPositions } from "./scrollPositions.js";

/** All outside a modal `<dialog>` is inert, so a panel moves into it for as long as it is open. */
export function followNativeModal(host: HTMLElement, signal: AbortSignal): void {
  const observer = new MutationObserver(place);
  const keepingScroll = keepScrollPositions(host, signal);

  function place(): void {
    const modal = nativeModal(document);
    // A dialog can also go by being removed. That is watched for only while the host is inside one.
    observer.observe(document.body, {
      subtree: true,
      attributeFilter: ["open"],
      childList: Boolean(modal),
    });
    const parent = modal ?? document.body;
    if (host.parentNode === parent) return;
    keepingScroll(() => {
      parent.append(host);
      // As a popover the host is in the top layer, free of the dialog's transform and overflow.
      host.popover = modal ? "manual" : null;
      if (modal) host.showPopover();
    });
    // An element that is moved loses the focus.
    reclaimFocus();
  }

  place();
  signal.addEventListener("abort", () => observer.disconnect());
}

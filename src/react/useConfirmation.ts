import { useState } from "react";
import { soon } from "../core/host.js";
import type { ConfirmRequest } from "../core/index.js";
import { protectUnsaved } from "../dom/unsaved/atRisk.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { useHost } from "./context.js";
import { useFreshRequest } from "./prompt/useFreshRequest.js";
import { useGestureGuard } from "./prompt/useGestureGuard.js";

/**
 * The open request for approval, for a prompt of your own. While the component is mounted, it is
 * the one that answers.
 *
 * The rest of a double click, a double tap or a held key neither answers the next prompt nor
 * reaches the page. In tests, scripted events are never stopped, but two real taps in one place
 * within 400 ms count as a double tap.
 *
 * @example
 * const request = useConfirmation();
 * return request && <button onClick={() => request.approve()}>{request.summary}</button>;
 */
export function useConfirmation(): ConfirmRequest | undefined {
  return useOpenRequest(false);
}

export function useOpenRequest(isFallback: boolean): ConfirmRequest | undefined {
  const host = useHost();
  const [open, setOpen] = useState<ConfirmRequest>();
  useGestureGuard(open);

  useCommitEffect(() => {
    protectUnsaved(host, document);
    const remove = host.addPrompt((request) => {
      setOpen(request);
      request.signal.addEventListener("abort", () => {
        setOpen((current) => (current === request ? undefined : current));
      });
    }, isFallback);
    return () => {
      remove();
      // A remount takes the request over within this turn. Otherwise nobody is left to ask.
      soon(host.abandonPrompt);
    };
  }, [host, isFallback]);

  return useFreshRequest(open);
}

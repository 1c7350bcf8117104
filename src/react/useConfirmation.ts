import { useState } from "react";
import { soon } from "../core/attempt.js";
import type { ConfirmRequest } from "../core/executor.types.js";
import { usePage } from "./context.js";
import { useCommitEffect } from "./useCommitEffect.js";

/**
 * The open request for approval, for a prompt of your own. While the component is mounted, it is
 * the one that answers.
 *
 * @example
 * const request = useConfirmation();
 * return request && <button onClick={() => request.approve()}>{request.summary}</button>;
 */
export function useConfirmation(): ConfirmRequest | undefined {
  return useOpenRequest(false);
}

export function useOpenRequest(isFallback: boolean): ConfirmRequest | undefined {
  const { prompts } = usePage();
  const [open, setOpen] = useState<ConfirmRequest>();

  useCommitEffect(() => {
    const remove = prompts.addHandler((request) => {
      setOpen(request);
      request.signal.addEventListener("abort", () => {
        setOpen((current) => (current === request ? undefined : current));
      });
    }, isFallback);
    return () => {
      remove();
      // A remount takes the request over within this turn. Otherwise nobody is left to ask.
      soon(prompts.abandonIfUnheld);
    };
  }, [prompts, isFallback]);

  return open;
}

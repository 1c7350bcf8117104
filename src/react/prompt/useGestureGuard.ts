import type { ConfirmRequest } from "../../core/index.js";
import { guardGestures, notePrompt } from "../../dom/gestures/guardGestures.js";
import { useCommitEffect } from "../../ui/useCommitEffect.js";

/** Lets one gesture answer one prompt, whichever component renders `request`. */
export function useGestureGuard(request: ConfirmRequest | undefined): void {
  const signal = request?.signal;
  useCommitEffect(() => guardGestures(), []);
  const isHandoff = request?.handoff !== undefined;
  useCommitEffect(() => signal && notePrompt(signal, isHandoff), [signal, isHandoff]);
}

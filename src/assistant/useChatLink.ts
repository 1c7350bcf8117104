import { useSelector } from "@xstate/react";
import { useEffect, useMemo, useRef } from "react";
import { useExecutor } from "../react/context.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { ChatLink, limitsOf, type Turn } from "./ChatLink.js";

/**
 * The limits on what the model is sent, and on how long it may continue.
 *
 * @example
 * const options: ChatToolsOptions = { maxSteps: 10, pageLimit: 0 };
 */
export interface ChatToolsOptions {
  /** The most tools in one request, `read_page` included, up to 128. A search finds the rest. @default 128 */
  maxTools?: number | undefined;
  /** The most replies from the model to one message. @default 20 */
  maxSteps?: number | undefined;
  /** Characters of JSON in the model's overview of the page; 0 sends none. @default 6_000 */
  pageLimit?: number | undefined;
}

/** This component's link, and the state of its turn. */
export function useChatLink(options: ChatToolsOptions, stallMs?: number): [ChatLink, Turn] {
  const executor = useExecutor();
  const limits = limitsOf(options, stallMs);
  // oxlint-disable-next-line react/exhaustive-deps -- later limits are handed over below
  const link = useMemo(() => new ChatLink(executor, limits), [executor]);
  const mounted = useRef<ChatLink>(undefined);

  useCommitEffect(() => link.setLimits(limits));
  useCommitEffect(() => link.notes.watch(), [link]);
  // With the chat gone, nobody could see a call or stop it. StrictMode mounts it again at once.
  useEffect(() => {
    mounted.current = link;
    return () => {
      mounted.current = undefined;
      queueMicrotask(() => {
        if (mounted.current !== link && !link.turn.matches("idle")) void link.stop();
      });
    };
  }, [link]);

  return [link, useSelector(link.actor, (turn) => turn)];
}

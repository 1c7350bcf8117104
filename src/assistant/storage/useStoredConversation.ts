import { useSelector } from "@xstate/react";
import type { UIMessage } from "ai";
import { useRef, useState } from "react";
import type { ConversationContext } from "../../../machines/conversation.js";
import { useHost } from "../../react/context.js";
import { useCommitEffect } from "../../ui/useCommitEffect.js";
import type { ChatLink, Keeper } from "../ChatLink.js";
import { withinBounds } from "../letGo.js";
import { SharedConversation } from "./SharedConversation.js";

const UNSTORED: ConversationContext = { fault: null, isBusyElsewhere: false };

/** Keeps the conversation under `storageKey`, if there is one, and within its bounds. */
export function useStoredConversation(
  {
    storageKey: key,
    messages: given = [],
  }: { storageKey?: string | undefined; messages?: UIMessage[] | undefined },
  link: ChatLink,
): ConversationContext & { clear: () => void } {
  const host = useHost();
  const [shared, setShared] = useState<SharedConversation>();
  const open = useRef<{ key?: string | undefined; link?: ChatLink; shared?: SharedConversation }>(
    {},
  );

  // After the first render, so that hydration matches, and before the app's effects can send a message.
  useCommitEffect(() => {
    const previous = open.current;
    // StrictMode and Activity run this again for the same conversation.
    const isSame = previous.key === key && previous.link === link;
    const next = isSame
      ? previous.shared
      : key === undefined
        ? undefined
        : new SharedConversation(key, link, host);
    open.current = { key, link, shared: next };
    setShared(next);

    let detach: (() => void) | undefined;
    let isCurrent = true;
    function attach(): void {
      if (!isCurrent) return;
      link.setKeeper(next ?? unstored(link));
      detach = next?.attach();
    }
    // Another key is another conversation, perhaps another person's. A first key adopts the one under way.
    if (!isSame && next?.isStored()) void link.reset([], attach);
    else if (previous.key !== undefined && previous.key !== key) void link.reset(given, attach);
    else attach();
    return () => {
      isCurrent = false;
      detach?.();
    };
    // oxlint-disable-next-line react/exhaustive-deps -- `given` counts only when the key changes
  }, [key, link, host]);

  const context = useSelector(shared?.actor, (snapshot) => snapshot?.context ?? UNSTORED);
  return { ...context, clear: () => open.current.shared?.clear() };
}

function unstored(link: ChatLink): Keeper {
  return {
    async begin(isRetry, start) {
      if (!isRetry) link.replace(withinBounds(link.messages()));
      await start();
    },
    mayWrite: () => true,
  };
}

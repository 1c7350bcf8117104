import type { UIMessage } from "ai";
import { useEffect, useRef } from "react";
import type { ChatLink } from "./ChatLink.js";

/** Shows `messages` that arrive after the first render. They are told apart by their ids. */
export function useGivenMessages(
  {
    messages: given,
    storageKey,
  }: { messages?: UIMessage[] | undefined; storageKey?: string | undefined },
  link: ChatLink,
  clearStored: () => void,
): void {
  const previous = useRef({ earlier: given ?? [], storageKey });

  useEffect(() => {
    const { earlier, storageKey: earlierKey } = previous.current;
    previous.current = { earlier: given ?? earlier, storageKey };
    // A list that comes with another key is shown when that key is opened, unless it has its own.
    if (!given || (earlierKey !== undefined && earlierKey !== storageKey)) return;
    if (given.length > 0 ? given.every(isAmong(earlier)) : earlier.length === 0) return;

    const shown = link.messages();
    // An earlier list that is not on the screen was cleared since, or belongs to another key.
    const isReplaced =
      earlier.some(isAmong(shown)) || (earlier.length > 0 && given.length > 0 && !storageKey);
    if (isReplaced && !given.some(isAmong(shown))) return void link.reset(given, clearStored);
    if (given.every(isAmong(shown))) return;
    // What the person has said while they were loading comes after them.
    const live = new Map(shown.map((message) => [message.id, message]));
    const isGiven = isAmong(given);
    link.replace([
      ...given.map((it) => live.get(it.id) ?? it),
      ...shown.filter((it) => !isGiven(it)),
    ]);
  });
}

function isAmong(messages: UIMessage[]): (message: UIMessage) => boolean {
  const ids = new Set(messages.map(({ id }) => id));
  return ({ id }) => ids.has(id);
}

import type { UIMessage } from "ai";
import { useRef, useState } from "react";
import { hostOf, messageOf } from "../../core/host.js";
import { useExecutor } from "../../react/context.js";
import { useCommitEffect } from "../../ui/useCommitEffect.js";
import { withNotes } from "../callNotes.js";
import type { ChatLink } from "../ChatLink.js";
import { withStop } from "../turn.js";
import { endingOf } from "./ending.js";
import { type Conversation, deserialize, serialize } from "./format.js";
import { withoutSecrets } from "./withoutSecrets.js";

export type StorageFault = "unreadable" | "unwritable";

/** The place where the conversation on the screen is kept. */
interface Slot {
  key: string;
  /** What is there could not be read, and must not be overwritten. */
  isLocked: boolean;
}

/** Restores the conversation under `storageKey`, and saves it when a turn ends or the page goes. */
export function useStoredMessages(
  {
    storageKey,
    messages: given = [],
  }: { storageKey?: string | undefined; messages?: UIMessage[] | undefined },
  link: ChatLink,
): { fault: StorageFault | undefined; clear: () => void } {
  const host = hostOf(useExecutor());
  const [fault, setFault] = useState<StorageFault>();
  const slot = useRef<Slot>(undefined);
  const openKey = useRef<string>(undefined);

  function write(change: (key: string) => void): void {
    if (!slot.current) return;
    const { key } = slot.current;
    try {
      change(key);
      setFault(undefined);
    } catch (thrown) {
      host.reportOnce(
        `The conversation could not be saved under "${key}": ${messageOf(thrown)}`,
        thrown,
      );
      setFault("unwritable");
    }
  }

  function save(): void {
    if (!slot.current || slot.current.isLocked) return;
    const messages = link.messages();
    // A turn that the page leaves behind does not go on after the reload.
    const settled = link.turn.matches("idle") ? messages : withStop(messages, true);
    const safe = withoutSecrets(
      withNotes(settled, link.notes.on(settled)),
      host,
      link.runner.declarationOf,
    );
    // Retry needs the request, which is left out while it may hold a secret.
    const hasRequest = safe.length > settled.findLastIndex(({ role }) => role === "user");
    const ending = hasRequest ? endingOf(link.turn.context) : undefined;
    write((key) => localStorage.setItem(key, serialize({ messages: safe, ending })));
  }

  function load(key: string): Conversation | "unreadable" | undefined {
    try {
      const text = localStorage.getItem(key);
      return text === null ? undefined : deserialize(text);
    } catch (thrown) {
      const message = `The conversation stored under "${key}" cannot be read, and was left in place: ${messageOf(thrown)}.`;
      host.reportOnce(message, thrown);
      return "unreadable";
    }
  }

  function open(key: string | undefined): void {
    const previous = openKey.current;
    openKey.current = key;
    slot.current = undefined;
    const stored = key === undefined ? undefined : load(key);
    const isLocked = stored === "unreadable";
    setFault(isLocked ? "unreadable" : undefined);
    // Another key is another conversation, perhaps another person's. A first key adopts the one under way.
    const { messages, ending } = (!isLocked && stored) || {};
    const restored = messages ?? (previous === undefined ? undefined : given);
    const attach = (): void => {
      if (key === undefined || key !== openKey.current) return;
      slot.current = { key, isLocked };
      if (ending) link.send({ type: "restore", ending });
    };
    if (restored) void link.reset(restored, attach);
    else attach();
  }

  // After the first render, so that hydration matches, and before the app's effects can send a message.
  useCommitEffect(() => {
    if (storageKey !== openKey.current) open(storageKey);
    let isBusy = !link.turn.matches("idle");
    // Not during a turn: the call that shows a word to be a secret may still be coming.
    const turns = link.actor.subscribe(() => {
      const wasBusy = isBusy;
      isBusy = !link.turn.matches("idle");
      if (wasBusy && !isBusy) save();
    });
    const stopHearing = link.notes.onNews(() => isBusy || save());
    function leave(): void {
      if (isBusy) save();
    }
    addEventListener("pagehide", leave);
    return () => {
      turns.unsubscribe();
      stopHearing();
      removeEventListener("pagehide", leave);
      leave();
    };
    // oxlint-disable-next-line react/exhaustive-deps -- these functions read what changes from refs
  }, [storageKey, link]);

  return {
    fault,
    clear() {
      if (slot.current) slot.current.isLocked = false;
      write((key) => localStorage.removeItem(key));
    },
  };
}

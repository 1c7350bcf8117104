import { type Host, messageOf } from "../../core/host.js";
import {
  type Conversation,
  deserialize,
  emptySince,
  serialize,
  type StoredTurn,
} from "./format.js";
import { latestOf, merge, withoutOldest } from "./merge.js";

/** One tab's copy of the conversation under a key, and all reading and writing of that key. */
export class Replica {
  known = emptySince(Date.now() - 1);
  /** What the key held when it was last read or written. */
  stored: Conversation | undefined;

  readonly #key: string;
  readonly #host: Host;
  #area: Storage | undefined;
  #text: string | null = null;
  /** The turns up to this time are known to have been removed. */
  #cleared = 0;
  /** The time of the latest turn in a save that had been replaced when this tab heard of it. */
  #heard = 0;

  constructor(key: string, host: Host) {
    this.#key = key;
    this.#host = host;
  }

  /** Merges what is stored. It gives false if that cannot be read, and so must not be overwritten. */
  read(): boolean {
    try {
      const text = this.#storage().getItem(this.#key);
      if (text === this.#text) return text === null || this.stored !== undefined;
      this.#text = text;
      this.stored = undefined;
      if (text === null) this.#forgetAll();
      else this.#take((this.stored = deserialize(text)));
      return true;
    } catch (thrown) {
      const message = `The conversation stored under "${this.#key}" cannot be read, and was left in place: ${messageOf(thrown)}.`;
      this.#host.reportOnce(message, thrown);
      return false;
    }
  }

  /**
   * Merges what another tab saved or removed, which this tab's own save may have overwritten since.
   * It gives false if the event is about something else.
   */
  hear({ key, storageArea, oldValue, newValue }: StorageEvent): boolean {
    if ((storageArea ?? this.#area) !== this.#area || (key ?? this.#key) !== this.#key)
      return false;
    try {
      if (newValue === null && oldValue) this.#forget(latestOf(deserialize(oldValue)));
      // The event of `localStorage.clear()` does not say what was removed.
      if (key === null) this.#forget(this.#heard);
      // What is still there is merged by the next read.
      const current = this.#storage().getItem(this.#key);
      if (newValue && newValue !== current) {
        const theirs = deserialize(newValue);
        this.#heard = latestOf(theirs);
        // A removal has followed that save, so its own tab takes it as cleared.
        if (current !== null) this.#take(theirs);
      }
    } catch {
      // The next read reports it, if it is still there.
    }
    return true;
  }

  /** Whether the key lacks something that this tab knows, or holds something that was cleared. */
  isAhead(): boolean {
    const { turns } = this.known;
    const stored = this.stored?.turns ?? [];
    const isSame = (turn: StoredTurn, index: number): boolean =>
      turn === stored[index] || JSON.stringify(turn) === JSON.stringify(stored[index]);
    return turns.length !== stored.length || !turns.every(isSame);
  }

  /** Stores `conversation`, without up to `spare` of its oldest turns if it does not fit whole. */
  write(conversation: Conversation, spare = 0): boolean {
    for (let count = 0; ; count = Math.min(count * 2 || 1, spare)) {
      try {
        this.#put(withoutOldest(conversation, count));
        return true;
      } catch (thrown) {
        if (count < spare) continue;
        const message = `The conversation could not be saved under "${this.#key}": ${messageOf(thrown)}`;
        this.#host.reportOnce(message, thrown);
        return false;
      }
    }
  }

  /** Removes the key, whatever it holds. This tab goes on with what it knows. */
  remove(): boolean {
    const { known } = this;
    const isRemoved = this.write(emptySince(known.since));
    this.known = known;
    return isRemoved;
  }

  clear(): boolean {
    this.read();
    this.#forgetAll();
    return this.remove();
  }

  /** A time for a new turn, which is after every turn even if the clock was set back. */
  now(): number {
    return Math.max(Date.now(), latestOf(this.known) + 1);
  }

  #put(conversation: Conversation): void {
    const text = conversation.turns.length > 0 ? serialize(conversation) : null;
    if (text === null) this.#storage().removeItem(this.#key);
    else this.#storage().setItem(this.#key, text);
    this.#text = text;
    this.known = conversation;
    this.stored = text === null ? undefined : conversation;
  }

  #take(theirs: Conversation): void {
    // A tab that has no turns knows only of the removals that it has seen.
    const ours = this.known.turns.length > 0 ? this.known : emptySince(this.#cleared);
    this.known = merge(ours, theirs);
  }

  #forget(until: number): void {
    this.#cleared = Math.max(this.#cleared, until);
    this.known = merge(this.known, emptySince(this.#cleared));
  }

  // Not up to now, since another tab may have begun a turn after the removal that is only now seen.
  #forgetAll(): void {
    this.#forget(latestOf(this.known));
  }

  // Not in the constructor, because even looking at `localStorage` throws where it is blocked.
  #storage(): Storage {
    return (this.#area ??= localStorage);
  }
}

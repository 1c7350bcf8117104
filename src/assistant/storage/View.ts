import type { UIMessage } from "ai";
import { sameJson } from "../../core/host.js";
import { withFreeCallIds } from "../callIds.js";
import { type CallNote, storedNotes, withNotes } from "../callNotes.js";
import type { ChatLink } from "../ChatLink.js";
import { withLetGo } from "../letGo.js";
import { isShortened, withShortened } from "../shorten.js";
import { idOfTurn, splitTurns, toolPartsOf } from "../turn.js";
import { finishedTurn, type StartedCall, type StoredTurn } from "./format.js";
import { type Dated, edited, merge, withNews } from "./merge.js";
import type { Replica } from "./Replica.js";
import { restore } from "./restore.js";
import { hasReply } from "./withoutSecrets.js";

/**
 * Keeps the chat's messages and the stored turns in step. A turn on the screen is replaced only if
 * another tab has changed it, so this tab's own stay unmasked and are sent again byte for byte.
 */
export class View {
  readonly #link: ChatLink;
  readonly #replica: Replica;
  /** By id, which stored turn each turn on the screen stands for. */
  #shown = new Map<string, { turn: StoredTurn; isLiveElsewhere: boolean }>();
  /** The notes on this tab's own calls that the replica has been given. */
  readonly #collected = new WeakSet<CallNote>();

  constructor(link: ChatLink, replica: Replica) {
    this.#link = link;
    this.#replica = replica;
  }

  turns(): Map<string, UIMessage[]> {
    const turns = splitTurns(this.#link.messages());
    return new Map(turns.map((turn) => [idOfTurn(turn), withLetGo(turn, 0)]));
  }

  /** The last turn on the screen, as it was stored when it was put there. */
  last(): StoredTurn | undefined {
    return this.#shown.get([...this.turns().keys()].at(-1) as string)?.turn;
  }

  /** Says that the change from `before` to `turn` is this tab's own, and so needs no showing. */
  noteChange(before: StoredTurn, turn: StoredTurn): void {
    const shown = this.#shown.get(turn.id);
    if (!shown || !isSameRevision(shown.turn, before)) return;
    this.#shown.set(turn.id, { ...shown, turn: { ...shown.turn, revision: turn.revision } });
  }

  /** The messages of the turn that this tab is carrying out, with their notes. */
  messagesOf(turn: StoredTurn): UIMessage[] {
    const messages = this.turns().get(turn.id) ?? [];
    this.#shown.set(turn.id, { turn, isLiveElsewhere: false });
    return withNotes(messages, this.#notesOf(turn, messages));
  }

  /** The turn's started calls, under the ids that they have on the screen. */
  startedOf(turn: StoredTurn): StartedCall[] {
    const notes = [...storedNotes(this.turns().get(turn.id) ?? []).values()];
    return turn.started.map((call) => {
      const { toolCallId } = notes.find(({ callId }) => callId === call.callId) ?? call;
      return { ...call, toolCallId };
    });
  }

  /** The screen holds another conversation, whose turns are all new. */
  forget(): void {
    this.#shown.clear();
  }

  isOwnCall(toolCallId: string, { id }: StoredTurn): boolean {
    return this.#link.isOwnCall(toolCallId, id);
  }

  /** Adds to the replica what only the screen has: new turns, news of calls, and a shortening. */
  collect(): void {
    const replica = this.#replica;
    const onScreen = this.turns();
    this.#adopt([...onScreen.values()]);
    const turns = replica.known.turns.map((turn) => {
      const messages = onScreen.get(turn.id) ?? [];
      const noted = withNews(turn, this.#newsOf(turn, messages));
      if (!isShortened(messages[0]) || !noted.messages[0] || isShortened(noted.messages[0]))
        return noted;
      const shortened = edited(noted, noted.messages.with(0, withShortened(noted.messages[0])));
      this.noteChange(turn, shortened);
      return shortened;
    });
    replica.known = { ...replica.known, turns };
  }

  /** Adds the requests that were held back for want of a reply. A later turn's model has read them. */
  addUnanswered(): void {
    const { known } = this.#replica;
    const onScreen = this.turns();
    const turns = known.turns.map((turn) => {
      const messages = onScreen.get(turn.id);
      if (turn.messages.length > 0 || !messages || hasReply(messages)) return turn;
      const whole = edited(turn, messages);
      this.noteChange(turn, whole);
      return whole;
    });
    this.#replica.known = { ...known, turns };
  }

  /** Puts the replica's turns on the screen. No turn may be under way in this tab. */
  show(liveElsewhere: Set<string>): void {
    const { turns, letGo } = this.#replica.known;
    const onScreen = this.turns();
    const kept = new Map<string, UIMessage[]>();
    for (const turn of turns) {
      const [shown, messages] = [this.#shown.get(turn.id), onScreen.get(turn.id)];
      if (!shown || !messages || !isSameRevision(shown.turn, turn)) continue;
      if (shown.isLiveElsewhere !== liveElsewhere.has(turn.id)) continue;
      // The same messages if there is no news, since the chat's rows are memoised.
      if (sameJson(shown.turn.notedAt, turn.notedAt)) kept.set(turn.id, messages);
      else if (toolPartsOf(messages).some((part) => this.isOwnCall(part.toolCallId, turn)))
        kept.set(turn.id, withNotes(messages, this.#notesOf(turn, messages)));
    }

    const keptIds = toolPartsOf([...kept.values()].flat()).map(({ toolCallId }) => toolCallId);
    const taken = new Set([...keptIds, ...this.#link.ownCalls().keys()]);
    const messages = turns.flatMap((turn) => {
      if (kept.has(turn.id)) return kept.get(turn.id) as UIMessage[];
      for (const { toolCallId } of toolPartsOf(turn.messages))
        if (this.isOwnCall(toolCallId, turn)) taken.delete(toolCallId);
      return withFreeCallIds(restore(turn, liveElsewhere.has(turn.id)), taken);
    });

    const last = turns.findLast((turn) => kept.has(turn.id) || turn.messages.length > 0);
    const isSameLast = last?.id === [...onScreen.keys()].at(-1) && (!last || kept.has(last.id));
    this.#shown = new Map(
      turns.map((turn) => [turn.id, { turn, isLiveElsewhere: liveElsewhere.has(turn.id) }]),
    );
    this.#link.replace(withLetGo(messages, letGo.turns));
    if (!isSameLast)
      this.#link.restore(liveElsewhere.has(last?.id ?? "") ? undefined : last?.ending);
  }

  /** A turn that the app has given gets a time between those of its neighbours. */
  #adopt(onScreen: UIMessage[][]): void {
    const replica = this.#replica;
    const { since, letGo } = replica.known;
    const adopted: StoredTurn[] = [];
    let waiting: UIMessage[][] = [];
    let previous = Math.max(since, letGo.until);
    const placeBefore = (next: number): void => {
      const step = (next - previous) / (waiting.length + 1);
      adopted.push(...waiting.map((it, index) => finishedTurn(it, previous + step * (index + 1))));
      [waiting, previous] = [[], next];
    };
    for (const messages of onScreen) {
      const shown = this.#shown.get(idOfTurn(messages));
      if (shown) placeBefore(shown.turn.at);
      else waiting.push(messages);
    }
    const now = replica.now();
    adopted.push(...waiting.map((it, index) => finishedTurn(it, now + index)));
    if (adopted.length === 0) return;
    for (const turn of adopted) this.#shown.set(turn.id, { turn, isLiveElsewhere: false });
    replica.known = merge(replica.known, { ...replica.known, turns: adopted });
  }

  /** The screen's notes, with what other tabs have learned of the calls that did not run here. */
  #notesOf(turn: StoredTurn, messages: UIMessage[]): Map<string, CallNote> {
    const stored = [...storedNotes(turn.messages).values()];
    const notes = this.#link.notes.on(messages);
    for (const [toolCallId, { callId }] of notes) {
      const note = stored.find((it) => it.callId === callId);
      if (note && !this.isOwnCall(toolCallId, turn)) notes.set(toolCallId, { ...note, toolCallId });
    }
    return notes;
  }

  #newsOf(turn: StoredTurn, messages: UIMessage[]): Dated[] {
    return [...this.#link.notes.on(messages).values()].flatMap((note): Dated[] => {
      if (!this.isOwnCall(note.toolCallId, turn) || this.#collected.has(note)) return [];
      this.#collected.add(note);
      return [[note, timeOfNews(turn, note)]];
    });
  }
}

export function timeOfNews({ notedAt }: StoredTurn, { toolCallId }: CallNote): number {
  return Math.max(Date.now(), (notedAt[toolCallId] ?? 0) + 1);
}

function isSameRevision(a: StoredTurn, b: StoredTurn): boolean {
  return a.revision.join() === b.revision.join();
}

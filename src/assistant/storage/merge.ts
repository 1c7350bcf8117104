// `localStorage` has no transactions, so a save can overwrite another. Copies of a conversation
// merge to the same result in any order, and so whichever tab notices can put back what was lost.
import type { UIMessage } from "ai";
import { sameJson } from "../../core/host.js";
import { type CallNote, storedNotes, withNotes } from "../callNotes.js";
import type { Conversation, Revision, StoredTurn } from "./format.js";

/** A turn of `ours` that has not changed is the same object in the result. */
export function merge(ours: Conversation, theirs: Conversation): Conversation {
  const since = Math.max(ours.since, theirs.since);
  const [letGo = { turns: 0, until: 0 }] = [ours.letGo, theirs.letGo]
    .filter(({ until }) => until > since)
    .sort((a, b) => b.until - a.until || b.turns - a.turns);
  const byId = new Map<string, StoredTurn>();
  for (const turn of [...ours.turns, ...theirs.turns]) {
    if (turn.at <= Math.max(since, letGo.until)) continue;
    const known = byId.get(turn.id);
    byId.set(turn.id, known ? mergeTurn(known, turn) : turn);
  }
  const turns = [...byId.values()].sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
  return { since, letGo, turns };
}

function mergeTurn(ours: StoredTurn, theirs: StoredTurn): StoredTurn {
  const order = compare(ours.revision, theirs.revision);
  if (order === 0 && sameJson(ours, theirs)) return ours;
  // In a tie the stored copy stands, or two tabs would keep overwriting each other.
  const [later, earlier] = order > 0 ? [ours, theirs] : [theirs, ours];
  const news = [...storedNotes(earlier.messages).values()].flatMap((note): Dated[] => {
    const at = earlier.notedAt[note.toolCallId] ?? 0;
    return at > (later.notedAt[note.toolCallId] ?? 0) ? [[note, at]] : [];
  });
  return withNews(later, news);
}

function compare(a: Revision, b: Revision): number {
  return a.map((part, index) => part - (b[index] as number)).find((it) => it !== 0) ?? 0;
}

export type Dated = [note: CallNote, at: number];

/** The turn with these notes in the place of the ones that it has on the same calls. */
export function withNews(turn: StoredTurn, news: Dated[]): StoredTurn {
  if (news.length === 0) return turn;
  const notes = storedNotes(turn.messages);
  for (const [note] of news) notes.set(note.toolCallId, note);
  const times = Object.fromEntries(news.map(([{ toolCallId }, at]) => [toolCallId, at]));
  return {
    ...turn,
    messages: withNotes(turn.messages, notes),
    notedAt: { ...turn.notedAt, ...times },
  };
}

/** The turn with other messages, in a revision that gives way to its own tab's next save. */
export function edited(turn: StoredTurn, messages: UIMessage[]): StoredTurn {
  const [attempt, tab, save, edit] = turn.revision;
  return { ...turn, messages, revision: [attempt, tab, save, edit + 1] };
}

export function withoutOldest(conversation: Conversation, count: number): Conversation {
  const { letGo, turns } = conversation;
  const until = turns[count - 1]?.at;
  if (until === undefined) return conversation;
  // Two tabs may begin turns in the same millisecond, and those stay or go together.
  if (turns[count]?.at === until) return withoutOldest(conversation, count - 1);
  return {
    ...conversation,
    letGo: { turns: letGo.turns + count, until },
    turns: turns.slice(count),
  };
}

/** No turn of the conversation is later than this. */
export function latestOf({ since, letGo, turns }: Conversation): number {
  return Math.max(since, letGo.until, turns.at(-1)?.at ?? 0);
}

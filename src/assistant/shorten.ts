import { isToolUIPart, type UIMessage } from "ai";
import { clip } from "../core/host.js";
import { withoutNotes } from "./callNotes.js";
import { LET_GO } from "./letGo.js";
import { receiptOf } from "./turn.js";

type Part = UIMessage["parts"][number];

const MARKER: Part = { type: "data-shortened", data: {} };
const MAX_BRIEF = 300;

const isMarker = ({ type }: Part): boolean => type === MARKER.type || type === LET_GO;
const sizeOf = (value: unknown): number => JSON.stringify(value).length;

/**
 * The messages for a request. Turns before the last marker are left out. Of the turn that holds it,
 * the person's request stays, and so does each call in brief, so that the model repeats none.
 */
export function messagesToSend(all: UIMessage[]): UIMessage[] {
  const messages = withoutNotes(all);
  const marked = messages.findLastIndex(({ parts }) => parts.some(isMarker));
  if (marked < 0) return messages;
  const start = messages.findLastIndex(({ role }, index) => role === "user" && index <= marked);

  return messages.flatMap((message, index) => {
    if (index < start) return [];
    if (index > marked) return [message];
    const { role, parts } = message;
    if (role === "user")
      return [{ ...message, parts: [...parts.filter((it) => !isMarker(it)), MARKER] }];
    const cut = index === marked ? parts.findLastIndex(isMarker) : parts.length;
    return [
      { ...message, parts: [...parts.slice(0, cut).flatMap(inBrief), ...parts.slice(cut + 1)] },
    ];
  });
}

/**
 * Puts a marker at the first place that halves what is sent, or else at the end. The transcript
 * loses nothing. Gives `undefined` if the request cannot be made shorter.
 */
export function shorten(messages: UIMessage[]): UIMessage[] | undefined {
  const size = sizeSent(messages);
  const places = placesIn(messages);
  const markedAt = ([index, at]: Place): UIMessage[] => {
    const message = messages[index] as UIMessage;
    return messages.with(index, { ...message, parts: message.parts.toSpliced(at, 0, MARKER) });
  };

  // A later place never sends more than an earlier one, so the search can halve its range.
  let [low, high] = [0, places.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sizeSent(markedAt(places[middle] as Place)) <= size / 2) high = middle;
    else low = middle + 1;
  }
  const place = places[low];
  const shorter = place && markedAt(place);
  return shorter && sizeSent(shorter) < size ? shorter : undefined;
}

export function isShortened(request: UIMessage | undefined): boolean {
  return request?.parts.some(({ type }) => type === MARKER.type) ?? false;
}

export function withShortened(request: UIMessage): UIMessage {
  return { ...request, parts: [...request.parts, MARKER] };
}

/** The page data of the refused request is not counted: if it is left out, the next request adds it again. */
function sizeSent(messages: UIMessage[]): number {
  const parts = messagesToSend(messages).flatMap((message) => message.parts);
  const end = parts.findLastIndex(({ type }) => !type.startsWith("data-") && type !== "step-start");
  return sizeOf(parts.slice(0, end + 1).filter((part) => !isMarker(part)));
}

type Place = [message: number, part: number];

/** Each of the person's messages, and the end of each reply in the current turn. */
function placesIn(messages: UIMessage[]): Place[] {
  const latest = messages.findLastIndex(({ role }) => role === "user");
  return messages.flatMap(({ role, parts }, index): Place[] => {
    if (role === "user") return [[index, parts.length]];
    if (index < latest) return [];
    const steps = parts.flatMap(({ type }, at): Place[] =>
      type === "step-start" ? [[index, at]] : [],
    );
    return [...steps, [index, parts.length]];
  });
}

function inBrief(part: Part): Part[] {
  if (part.type === "text") return [{ ...part, text: clip(part.text, MAX_BRIEF) }];
  // Some providers want a call's reasoning back with it.
  if (part.type === "step-start" || part.type === "reasoning") return [part];
  if (!isToolUIPart(part)) return [];
  if (part.state !== "output-available" || sizeOf(part.output ?? null) <= MAX_BRIEF) return [part];
  const receipt = receiptOf(part);
  const outcome =
    receipt?.ok === false
      ? { ok: false, ran: receipt.ran, error: { code: receipt.error.code } }
      : receipt && { ok: true, ...(receipt.warnings && { warnings: receipt.warnings }) };
  return [{ ...part, output: { ...outcome, shortened: true } }];
}

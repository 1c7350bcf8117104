// The page's recent requests. Resource Timing reports them without any wrapping, but only once they
// have ended, and without their method.
import type { NewPage } from "../../../machines/newPage.js";
import { objectsToValues } from "../../../machines/refusal.js";
import { isSteady, isTraceKept, JITTER, MAX_LAG, RHYTHM } from "../../../machines/requests.js";
import { type Turn, turnAt } from "./gestures.js";

export interface Sent {
  readonly method: string;
  readonly isRead: boolean;
  readonly url: URL;
  /** The length of a text body. It tells a second try from another request to the same address. */
  size?: number | undefined;
  readonly signal?: { aborted: boolean } | undefined;
  readonly turn: Turn | undefined;
  start: number;
  /** Set once Resource Timing has reported it. */
  end?: number;
  /** It is set before the app hears of the answer. */
  status?: number | undefined;
  newPage?: NewPage | undefined;
  /** It went around the wrappers, and is taken for a POST. */
  readonly isUnseen?: boolean;
  /** For an `XMLHttpRequest` that has only been opened. */
  isUnsent?: boolean;
  /** Whether the app has yet to look at the status of a `Response` that failed. */
  isUnheeded?: boolean;
  /** Whether a call may have caused it, so that it does not show what the page sends by itself. */
  isSuspect?: boolean;
  isPoll?: boolean;
  /** Called when it is sent, if that is later, and when it is answered. */
  readonly onChange: (() => void)[];
}

const MAX_PER_ADDRESS = 16;

/** By address, in the order of their starts. The address that was used last comes last. */
const log = new Map<string, Sent[]>();
let failures: Sent[] = [];
let observer: ReturnType<typeof observeRequests>;

/** One observer serves the page for good. The browser's own list stops at 250 entries. */
export function observeTimings(): void {
  observer ??= observeRequests(noteTiming, true);
}

/** Reports each `fetch` and `XMLHttpRequest` of a page once it has ended. jsdom has no observer. */
export function observeRequests(
  onEnd: (request: PerformanceResourceTiming) => void,
  buffered = false,
): { flush: () => void; stop: () => void } | undefined {
  if (!globalThis.document || !globalThis.PerformanceObserver) return undefined;
  function report(entries: PerformanceEntryList): void {
    for (const it of entries as PerformanceResourceTiming[])
      if (it.initiatorType === "fetch" || it.initiatorType === "xmlhttprequest") onEnd(it);
  }
  const own = new PerformanceObserver((list) => report(list.getEntries()));
  own.observe({ type: "resource", buffered });
  return { flush: () => report(own.takeRecords()), stop: () => own.disconnect() };
}

export function keep(sent: Sent): void {
  const address = addressOf(sent.url);
  const peers = log.get(address) ?? [];
  const isOld = (it?: Sent): boolean => !it || !isTraceKept(sent.start - it.start);
  peers.splice(peers.findLastIndex(({ start }) => start <= sent.start) + 1, 0, sent);
  while (peers.length > MAX_PER_ADDRESS && (peers[0]?.end !== undefined || isOld(peers[0])))
    peers.shift();
  log.delete(address);
  log.set(address, peers);
  for (const [other, list] of log) {
    if (!isOld(list.at(-1))) break;
    log.delete(other);
  }
}

function noteTiming(entry: PerformanceResourceTiming): void {
  const { name, initiatorType, startTime, responseEnd, responseStatus } = entry;
  const url = new URL(name);
  const seen = log
    .get(addressOf(url))
    // Browsers round these times to a millisecond.
    ?.findLast((it) => it.end === undefined && it.start <= startTime + 1 && it.url.href === name);
  if (seen && startTime - seen.start < MAX_LAG) return void (seen.end = responseEnd);
  const sent: Sent = {
    method: "POST",
    isRead: false,
    isUnseen: true,
    url,
    turn: turnAt(startTime),
    start: startTime,
    end: responseEnd,
    // Safari gives none, and 0 may as well be an abort or an opaque answer.
    status: responseStatus || undefined,
    onChange: [],
  };
  keep(sent);
  if (initiatorType === "fetch" && responseStatus >= 400)
    failures = [...failures.filter(({ start }) => isTraceKept(startTime - start)), sent];
}

/** The requests that went around the wrappers in this time, and were refused. */
export function unseenFailures(from: number, to: number): Sent[] {
  observer?.flush();
  return failures.filter(({ start }) => from <= start && start <= to);
}

export function requestsAfter({ end }: Sent): Sent[] {
  return [...log.values()].flat().filter(({ start }) => start >= (end as number));
}

/**
 * Whether a timer or a loop of the page has sent this request: neither a call nor the person started it,
 * and it keeps the rhythm of others like it. `since` is when the wrappers began to see them.
 */
export function isPoll(sent: Sent, since: number): boolean {
  if (sent.turn?.by) return false;
  observer?.flush();
  const series = (log.get(addressOf(sent.url)) ?? []).filter(
    ({ turn, start, end }) => !turn?.by && (end !== undefined || start >= since),
  );
  const index = series.indexOf(sent);
  if (index < 0) return Boolean(sent.isPoll);
  const isAlike = (it: Sent): boolean =>
    Boolean(it.isUnseen ?? sent.isUnseen) || (it.method === sent.method && it.size === sent.size);
  // A poll sends the same each time, so values that the server objects to only now are a save's.
  const isFirstObjection =
    objectsToValues(sent.status) && !series.some((it) => it !== sent && it.status === sent.status);
  if (isFirstObjection) return (sent.isPoll = false);
  const hasRhythm = (last: number): boolean => {
    const run = series.slice(Math.max(last + 1 - RHYTHM, 0), last + 1);
    return run.every(isAlike) && run.some((it) => !it.isSuspect) && isSteady(run);
  };
  // GraphQL's saves have the address of its polls. If two requests come when one is due, either may be the save.
  const hasRival = series.some((it) => !isAlike(it) && Math.abs(it.start - sent.start) <= JITTER);
  const isKnown = series.some((it) => it !== sent && it.isPoll && !it.isUnseen && isAlike(it));
  // What follows an answer may be a second try, so later requests count only while there is none.
  const isOvertaken = sent.status === undefined && hasRhythm(series.length - 1);
  return (sent.isPoll =
    !hasRival && (hasRhythm(index) || isOvertaken || (isKnown && !sent.isUnseen)));
}

export function addressOf({ origin, pathname }: URL): string {
  return origin + pathname;
}

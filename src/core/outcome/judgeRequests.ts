// What a request says about the call that started it.
import { LOST, lostBehindProxy, type Refusal } from "../../../machines/refusal.js";
import type { Answers } from "../../../machines/requests.js";
import type { PageSnapshot } from "../records/changes.js";
import { addressOf, isPoll, type Sent } from "./timings.js";

/** The last try of one request. */
export interface Tried {
  readonly sent: Sent;
  readonly tries: number;
  readonly earlier?: Tried;
  /** It ended before the app's `run` returned. */
  readonly isAwaited?: boolean;
}

/** The requests of one call. */
export interface Requests {
  list: Tried[];
  /** The record that the call is about. */
  readonly row: string | undefined;
  /** The ids that the call was given. */
  readonly ids: () => string[];
  /** When the run began, when it returned, and when the page had settled. In between, what starts is the call's. */
  readonly from: number;
  returnedAt?: number;
  to?: number;
  /** The page just before the latest answer, and the time of that by the executor's clock. */
  answer?: { page: PageSnapshot; at: number; isRefusal: boolean };
  /** The page just before the first answer, if it had shown no change when it settled. */
  shown?: PageSnapshot | undefined;
  /** When a read that the run has sent was last answered. */
  heardAt?: number;
  /** The first read that followed their answers. */
  reload?: Sent | undefined;
  /** Whether the page has yet to settle. */
  isOpen: boolean;
  /** Once the call submits a form, what that form had posted until then. */
  checks?: Sent[];
  /** Whether the app has had its time to react, and the call only waits for its form. */
  isShowing?: boolean;
  /** Set while the call waits for them. */
  onChange?: ((isNews?: boolean) => void) | undefined;
  readonly isWanted: (sent: Sent) => boolean;
  readonly close: () => void;
  readonly stop: () => void;
}

// The whole path has to name a collector, since `/parcels/7/track` may well be a save.
const COLLECTOR =
  /^(\/(api|v\d+|\w))*(\/_?(analytics|telemetry|track|collect|beacon|rum)\b(\/events?)?)+\/?$/;

// Where OpenTelemetry's exporters send, below any base address.
const OTLP = /\/v1\/traces$/;

const CHECK =
  /\b(validat(e|ion)|check(?!.?(in|out))|exists|availab(le|ility)|unique|autocomplete|suggest(ions)?|search|lookup)(\b|_)/i;

/** The addresses of the page's chats, and whether the paths below each are the chat's too. */
const chatAddresses = new Map<string, boolean>();
/** An app without a chat never sets this, and so carries nothing for it. */
let isChatAddress: ((address: string) => boolean) | undefined;

/** Keeps a chat's own requests from being taken for a call's, or for the person's save. */
export function ignoreRequestsTo(address: string, andBelow = false): void {
  const own = addressOf(new URL(address, location.href)).replace(/\/$/, "");
  chatAddresses.set(own, chatAddresses.get(own) || andBelow);
  isChatAddress = (it) =>
    chatAddresses.has(it.replace(/\/$/, "")) ||
    [...chatAddresses].some(([above, hasBelow]) => hasBelow && it.startsWith(`${above}/`));
}

export function isSideTraffic(sent: Pick<Sent, "method" | "url"> & Partial<Sent>): boolean {
  const { method, url, turn } = sent;
  if (turn?.by === "log" || isChatAddress?.(addressOf(url))) return true;
  return method === "POST" && (COLLECTOR.test(url.pathname) || OTLP.test(url.pathname));
}

/** Whether a submitted form seems only to check a value with this request, or to look one up. */
export function isCheck(sent: Sent, { checks }: Requests): boolean {
  if (!checks || sent.method !== "POST") return false;
  return CHECK.test(sent.url.pathname) || checks.some((it) => isSameTarget(it, sent));
}

/** The requests that started beside the call, but would have been sent without it. */
export function pollsOf(requests: Requests): Tried[] {
  return requests.list.filter(
    (it) => !isCaused(it) && !writesRecord(it.sent, requests) && isPoll(it.sent, requests.from),
  );
}

/** A page that polls a record reads it from the address to which its save goes. */
function writesRecord({ url, isUnseen }: Sent, { row, ids }: Requests): boolean {
  const last = url.pathname.split("/").findLast(Boolean);
  return !isUnseen && [row ?? [], ids()].flat().some((id) => encodeURIComponent(id) === last);
}

function isCaused({ sent, earlier }: Tried): boolean {
  return sent.turn?.by === "call" || Boolean(earlier && isCaused(earlier));
}

/** A form's checks decide only if it sends nothing else, as when its save has the same address. */
export function savesOf(requests: Requests, polls = pollsOf(requests)): Tried[] {
  const own = requests.list.filter((it) => !polls.includes(it));
  const saves = own.filter(({ sent }) => !isCheck(sent, requests));
  return saves.length > 0 ? saves : own;
}

export function isSameTarget(one: Sent, other: Sent): boolean {
  return one.method === other.method && addressOf(one.url) === addressOf(other.url);
}

/** Whether the app sends `later` in place of a request that has failed. */
export function replaces(later: Sent, earlier: Sent): boolean {
  if (earlier.signal?.aborted && !earlier.status) return isSameTarget(later, earlier);
  if (!hasFailed(earlier)) return false;
  // GraphQL sends its queries to the same address.
  if (isSameTarget(later, earlier))
    return later.method !== "POST" || (later.size ?? earlier.size) === earlier.size;
  // An upsert tries to create and then updates, or the other way round.
  const [short, long] = [later, earlier].map(({ url }) => `${addressOf(url)}/`).sort();
  return (
    [404, 405, 409].includes(earlier.status as number) &&
    (later.isUnseen ?? ![earlier.method, "DELETE"].includes(later.method)) &&
    (long as string).startsWith(short as string)
  );
}

export function hasFailed({ status, method }: Sent): boolean {
  // A row that the server does not have is as gone as one that it has deleted.
  if (method === "DELETE" && (status === 404 || status === 410)) return false;
  return status === LOST || (status ?? 0) >= 400;
}

export function isPending({ sent }: Pick<Tried, "sent">): boolean {
  return sent.status === undefined;
}

/** `ids` are those that the call was given. */
export function answersOf(
  list: Tried[],
  polls: Tried[],
  ids: string[],
): Answers & { isPending: boolean; refused: Sent | undefined } {
  const all = list.flatMap(lastTryOf);
  const deciding = all.filter((it) => !isAside(it, all, ids));
  const failed = deciding.filter(({ sent }) => hasFailed(sent));
  const refused = failed.find(({ sent }) => sent.status !== LOST) ?? failed[0];
  const isAccepted = failed.length < deciding.length;
  // A failed poll casts no doubt on a save that the server has accepted.
  const aside = [...all, ...(isAccepted ? [] : polls)].find(
    (it) => hasFailed(it.sent) && !deciding.includes(it),
  );
  const isUnsure = !failed.some(({ sent }) => isPlainSave(sent, ids));
  return {
    refused: refused?.sent,
    refusal: refused && { ...refusalOf(refused.sent), isUnsure },
    tries: refused?.tries ?? 0,
    isPending: deciding.some(isPending),
    isAccepted,
    aside: aside && refusalOf(aside.sent),
    doubt: list.some(({ sent }) => sent.isUnsent) ? "unsent" : polls[0] && "poll",
  };
}

/** Only once an `XMLHttpRequest` is sent does it show whether it is the second try that it seemed to be. */
function lastTryOf(tried: Tried): Tried[] {
  const { sent, earlier } = tried;
  if (!sent.isUnsent && (!earlier || replaces(sent, earlier.sent))) return [tried];
  return earlier ? lastTryOf(earlier) : [];
}

/** Analytics, logs and GraphQL's queries are posted. A request that names the call's record is none of them. */
function isAside({ sent, isAwaited }: Tried, all: Tried[], ids: string[]): boolean {
  // `run` has dealt with a failure that it waited for, unless it did not notice that of its save.
  const isMissed = (sent.isUnheeded ?? sent.isUnseen) && isPlainSave(sent, ids);
  if (isAwaited) return hasFailed(sent) && !isMissed;
  // The API itself may be on another site, so a post there is waited for all the same.
  const isForeign = isOtherSite(sent) && hasFailed(sent);
  const isSave = (other: Sent): boolean =>
    isPlainSave(other, ids) || (isForeign && !isOtherSite(other));
  const seemsBlocked = isForeign && sent.status === LOST;
  return !isPlainSave(sent, ids) && (seemsBlocked || all.some((it) => isSave(it.sent)));
}

export function isPlainSave({ method, url }: Sent, ids: string[]): boolean {
  const segments = url.pathname.split("/");
  return method !== "POST" || ids.some((id) => segments.includes(encodeURIComponent(id)));
}

/** Sites are told apart by their last two labels, which errs towards one site. */
function isOtherSite({ url }: Sent): boolean {
  const siteOf = ({ hostname }: URL | Location): string => hostname.split(".").slice(-2).join();
  return siteOf(url) !== siteOf(location);
}

/** The query is left out, since it may hold a token. */
function refusalOf({ method, url, status, isUnseen }: Sent): Refusal {
  const answer = status === LOST ? "was cut off" : `was answered with status ${status}`;
  const kind = isUnseen ? "the request to" : method;
  return { detail: `${kind} ${url.pathname} ${answer}`, status: lostBehindProxy(status) };
}

// The writes that have begun and whose receipts the chat has not had. They outlast the page, because a
// library that restores its thread after a reload sends such a call again. No arguments are stored.
import { mayBeResent } from "../../../machines/ageLimits.js";

const ITEM = "surehand:begun-writes:1";
const MAX_KEPT = 20;

/** A call's id and tool, its `callId`, and when it began. */
type Begun = [key: string, callId: string, at: number];

/** The `callId` of an earlier run of this call, which may have had an effect. */
export function earlierTryOf(key: string): string | undefined {
  return read().find(([begun]) => begun === key)?.[1];
}

export function noteBegun(key: string, callId: string): void {
  write([...read().filter(([begun]) => begun !== key), [key, callId, Date.now()]]);
}

export function noteAnswered(key: string): void {
  if (earlierTryOf(key) !== undefined) write(read().filter(([begun]) => begun !== key));
}

function read(): Begun[] {
  try {
    return (JSON.parse(localStorage.getItem(ITEM) ?? "[]") as Begun[]).filter(isCurrent);
  } catch {
    // The storage is blocked, or the item is damaged.
    return [];
  }
}

function isCurrent(entry: Begun): boolean {
  return Array.isArray(entry) && typeof entry[1] === "string" && mayBeResent(Date.now() - entry[2]);
}

function write(all: Begun[]): void {
  try {
    if (all.length > 0) localStorage.setItem(ITEM, JSON.stringify(all.slice(-MAX_KEPT)));
    else localStorage.removeItem(ITEM);
  } catch {
    // A chat has to work where the storage is blocked or full.
  }
}

// A read sees the writes that were called before it.
import { mayStillLand } from "../../../machines/ageLimits.js";
import { kindOf } from "../actions/declaration.js";
import type { Owner } from "../actions/owner.js";
import type { Call } from "../call/call.js";
import type { Entry } from "../history/history.js";
import { listSome } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import { isUnknown } from "./late.js";
import { isPartOf } from "./laterCalls.js";

const MAX_NAMED = 3;

/** Whether the call is a read that has to wait for a write. Its first look finds those writes. */
export function isBehindWrites(call: Call, owner: Owner, { history, now }: Runtime): boolean {
  const { held } = call;
  if (call.row || !onlyReads(owner)) return false;
  // The call has the queue, so whatever has run by now was called before it.
  held.earlierWrites ??= history.entries().filter((entry) => {
    const { isWrite, ran } = entry.info.actor.getSnapshot().context;
    const isRecent = !entry.info.receipt || mayStillLand(now() - entry.since);
    return isWrite && ran && isRecent && !isPartOf(call, entry);
  });
  return held.earlierWrites.some(({ info }) => !info.receipt);
}

/** A read waits only once, so the chart ignores a report that comes after its deadline. */
export function awaitWrites({ held, send }: Call): void {
  const receipts = (held.earlierWrites ?? []).map(({ receipt }) => receipt);
  void Promise.all(receipts).then(() => send({ type: "writes.ended" }));
}

export function warnOfUnknownWrites({ held, send }: Call): void {
  const open = (held.earlierWrites ?? []).filter(isOpen);
  if (open.length === 0) return;
  const names = open.map(({ info }) => {
    const { id, record } = info.actor.getSnapshot().context.action;
    return record === undefined ? `"${id}"` : `"${id}" on record "${record}"`;
  });
  const detail = `This read may not show an earlier write, whose outcome is still unknown: ${listSome(names, MAX_NAMED)}. Do not repeat that write because of this result.`;
  send({ type: "warning", detail });
}

/** A read that operates the page, such as one that opens a tab, keeps its place before later calls. */
function onlyReads({ declared, element }: Owner): boolean {
  const { run, expect, outcome } = declared;
  return kindOf(declared) === "read" && Boolean(run) && !(element ?? expect ?? outcome);
}

function isOpen({ info: { receipt, late, rows, actor } }: Entry): boolean {
  if (!receipt) return true;
  if (rows) return rows.unknown > 0;
  const { isOutcomePending, isAnswered } = actor.getSnapshot().context;
  return !late && (isUnknown(receipt) || Boolean(isOutcomePending && !isAnswered));
}

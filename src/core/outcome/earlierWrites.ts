// A read sees the writes that were called before it.
import { READ_PAGE } from "../actions/checkDeclaration.js";
import { kindOf } from "../actions/declaration.js";
import type { Owner } from "../actions/owner.js";
import type { Call } from "../call/call.js";
import type { CleanUp } from "../chart.js";
import type { Entry } from "../history/history.js";
import type { Runtime } from "../runtime.js";
import { isUnknown } from "./late.js";

const MAX_NAMED = 3;

/** Whether the call is a read that has to wait for a write. Its first look finds those writes. */
export function isBehindWrites(call: Call, owner: Owner, { history }: Runtime): boolean {
  const { held } = call;
  if (call.row || !onlyReads(owner)) return false;
  const chain = chainOf(call);
  // The call has the queue, so whatever has run by now was called before it.
  held.earlierWrites ??= history.liveSince(chain.at(-1) as Entry).filter((entry) => {
    const { isWrite, ran } = entry.info.actor.getSnapshot().context;
    return isWrite && ran && !chain.includes(entry);
  });
  return held.earlierWrites.some(({ info }) => !info.receipt);
}

export function awaitWrites({ held, send }: Call): CleanUp {
  let isWaiting = true;
  const receipts = (held.earlierWrites ?? []).map(({ receipt }) => receipt);
  void Promise.all(receipts).then(() => isWaiting && send({ type: "writes.ended" }));
  return () => void (isWaiting = false);
}

/**
 * `read_page` changes nothing, so after its wait it need not queue behind later writes, which may in
 * turn be waiting for it. It does not overtake a read of the app's, which may change the view.
 */
export function maySkipQueue({ actionId, facts }: Call, history: Runtime["history"]): boolean {
  if (actionId !== READ_PAGE || !facts().hasAwaitedWrites) return false;
  return !history
    .list()
    .some(
      (it) =>
        it.actionId !== READ_PAGE && !it.receipt && it.actor.getSnapshot().context.hasAwaitedWrites,
    );
}

export function warnOfUnknownWrites({ held, send }: Call): void {
  const open = (held.earlierWrites ?? []).filter(isOpen);
  if (open.length === 0) return;
  const names = open.slice(0, MAX_NAMED).map(({ info }) => {
    const { id, record } = info.actor.getSnapshot().context.action;
    return record === undefined ? `"${id}"` : `"${id}" on record "${record}"`;
  });
  const more = open.length > MAX_NAMED ? ` and ${open.length - MAX_NAMED} more` : "";
  const detail = `This read may not show an earlier write, whose outcome is still unknown: ${names.join(", ")}${more}. Do not repeat that write because of this result.`;
  send({ type: "warning", detail });
}

/** A read that operates the page, such as one that opens a tab, keeps its place before later calls. */
function onlyReads({ declared, element }: Owner): boolean {
  const { run, expect, outcome } = declared;
  return kindOf(declared) === "read" && Boolean(run) && !(element ?? expect ?? outcome);
}

function chainOf({ entry, parent }: Call): Entry[] {
  return [entry, ...(parent ? chainOf(parent) : [])];
}

function isOpen({ info: { receipt, late, rows, actor } }: Entry): boolean {
  if (!receipt) return true;
  if (rows) return rows.unknown > 0;
  const { isOutcomePending, isAnswered } = actor.getSnapshot().context;
  return !late && (isUnknown(receipt) || Boolean(isOutcomePending && !isAnswered));
}

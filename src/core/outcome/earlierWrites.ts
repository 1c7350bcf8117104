// A read sees the writes that were called before it, and so does a write that fetches its rows.
import { mayStillLand } from "../../../machines/ageLimits.js";
import { kindOf } from "../actions/declaration.js";
import type { Owner } from "../actions/owner.js";
import type { Call } from "../call/call.js";
import type { Entry } from "../history/history.js";
import { listSome } from "../json/text.js";
import type { Runtime } from "../runtime.js";
import { isPartOf } from "./laterCalls.js";
import { isOpen } from "./pending.js";

type Needs = Pick<Runtime, "history" | "now">;

const MAX_NAMED = 3;

/** The writes that have run, to one of these rows if `ids` is given. The call has the queue, so they came before it. */
function writesBefore(call: Call, { history, now }: Needs, ids?: ReadonlySet<unknown>): Entry[] {
  return history.entries().filter((entry) => {
    const { isWrite, ran, isMany, action, args } = entry.info.actor.getSnapshot().context;
    const rows = isMany ? (args?.records as unknown[] | undefined) : [action.record];
    const isAboutThem = !ids || !rows || rows.some((id) => ids.has(id));
    const isRecent = !entry.info.receipt || mayStillLand(now() - entry.since);
    return isWrite && ran && isAboutThem && isRecent && !isPartOf(call, entry);
  });
}

/** The end of the earlier writes that are live. Until then, the server would give the rows as they were before. */
export function endOfWrites(
  call: Call,
  runtime: Needs,
  ids?: ReadonlySet<unknown>,
): Promise<unknown> | undefined {
  const live = writesBefore(call, runtime, ids).filter(({ info }) => !info.receipt);
  return live.length > 0 ? endOf(live) : undefined;
}

/** Whether the call is a read that has to wait for a write. Its first look finds those writes. */
export function isBehindWrites(call: Call, owner: Owner, runtime: Needs): boolean {
  if (call.row || !onlyReads(owner)) return false;
  return (call.held.earlierWrites ??= writesBefore(call, runtime)).some(
    ({ info }) => !info.receipt,
  );
}

/** A read waits only once, so the chart ignores a report that comes after its deadline. */
export function awaitWrites({ held, send }: Call): void {
  void endOf(held.earlierWrites ?? []).then(() => send({ type: "writes.ended" }));
}

function endOf(writes: Entry[]): Promise<unknown> {
  return Promise.all(writes.map(({ receipt }) => receipt));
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

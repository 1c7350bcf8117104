import type { Receipt } from "../../../machines/receipt.js";
import { createEmitter, type Emitter } from "../emitter.js";
import type { CallInfo } from "../executor.types.js";
import type { FieldValues } from "../records/changes.js";

/** What is kept of a call. Its snapshots and declaration are not. */
export interface Entry {
  info: CallInfo;
  readonly receipt: Promise<Receipt>;
  /** For a `callId` that the caller chose: what tells a repeat from a conflict. Never shown. */
  readonly claim: { key: string; args: unknown } | undefined;
  /** When the chart last changed state, at any depth. The devtools count down from it. */
  since: number;
  values?: FieldValues[];
}

export interface History {
  readonly updates: Emitter<CallInfo>;
  /** The same array until a call changes. */
  list: () => readonly CallInfo[];
  entryOf: (call: Pick<CallInfo, "actor">) => Entry | undefined;
  findClaim: (key: string) => Entry | undefined;
  nextCallId: () => string;
  add: (entry: Entry) => void;
  update: (entry: Entry, info: CallInfo) => void;
}

export function createHistory(limit: number, report: (thrown: unknown) => void): History {
  const entries = new Map<CallInfo["actor"], Entry>();
  const claims = new Map<string, Entry>();
  const finished = new Set<Entry>();
  const updates = createEmitter<CallInfo>(report);
  let listed: readonly CallInfo[] | undefined;
  let calls = 0;

  function forgetOldest(): void {
    for (const entry of finished) {
      if (finished.size <= limit) return;
      finished.delete(entry);
      entries.delete(entry.info.actor);
      if (entry.claim) claims.delete(entry.claim.key);
    }
  }

  return {
    updates,
    list: () => (listed ??= Array.from(entries.values(), ({ info }) => info)),
    entryOf: ({ actor }) => entries.get(actor),
    findClaim: (key) => claims.get(key),
    nextCallId: () => `call-${++calls}`,
    add(entry) {
      entries.set(entry.info.actor, entry);
      if (entry.claim) claims.set(entry.claim.key, entry);
    },
    update(entry, info) {
      entry.info = info;
      listed = undefined;
      if (info.receipt) {
        finished.add(entry);
        forgetOldest();
      }
      updates.emit(info);
    },
  };
}

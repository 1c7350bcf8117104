import type { Receipt } from "../../../machines/receipt.js";
import type { Cause } from "../../../machines/refusal.js";
import { createEmitter, type Emitter } from "../emitter.js";
import type { CallInfo } from "../executor.types.js";
import type { FieldValues } from "../records/changes.js";

/** What is kept of a call. Its arguments and declaration are not, unless it can be undone. */
export interface Entry {
  info: CallInfo;
  readonly receipt: Promise<Receipt>;
  readonly resolve: (receipt: Receipt) => void;
  /** When the chart last changed state, at any depth. The devtools count down from it. */
  since: number;
  values?: FieldValues[];
  /** What `sets` asked of the called row, masked. It is there from just before the run. */
  attempt?: FieldValues[];
  /** The params that the person changed in the prompt. Others may differ too, once they are parsed. */
  editedParams?: string[];
  /** An approval that the person gave before the call, and that stands in for its prompt. */
  priorApproval?: "remembered" | "undoAll" | undefined;
  /** What a test has given in the place of `run`, which is then skipped. Only `surehand/testing` sets it. */
  standIn?: { data: unknown };
  /** For a `many` call, the first rows that have succeeded. Its receipt has only examples. */
  doneRows?: (Pick<Entry, "values" | "attempt" | "label"> & { receipt: Receipt })[];
  /** The label of a row that was fetched from the server, masked. The chat names the row by it. */
  label?: string | undefined;
  /** Why the action failed after its call had ended, masked. */
  lateCause?: Cause;
  /** The types of record that it was about, and `undefined` for the rest of the page. */
  subjects?: (string | undefined)[];
  /** What undoing the call takes. Its type is in `changes/undoable.ts`, which imports this file. */
  undoable?: unknown;
}

export interface History {
  readonly updates: Emitter<CallInfo>;
  /** The same array until a call changes. */
  list: () => readonly CallInfo[];
  entryOf: (call: Pick<CallInfo, "actor">) => Entry | undefined;
  entries: () => Entry[];
  nextCallId: () => string;
  add: (info: CallInfo) => Entry;
  update: (entry: Entry, info: CallInfo) => void;
  /** Brings back a call that has ended, if it was forgotten. */
  recall: (entry: Entry) => void;
}

export function createHistory(
  limit: number,
  now: () => number,
  report: (thrown: unknown) => void,
): History {
  const entries = new Map<CallInfo["actor"], Entry>();
  const finished = new Set<Entry>();
  const updates = createEmitter<CallInfo>(report);
  let listed: readonly CallInfo[] | undefined;
  let calls = 0;

  function forgetOldest(): void {
    for (const entry of finished) {
      if (finished.size <= limit) return;
      finished.delete(entry);
      entries.delete(entry.info.actor);
    }
  }

  function recall(entry: Entry): void {
    listed = undefined;
    entries.set(entry.info.actor, entry);
    finished.add(entry);
    forgetOldest();
  }

  return {
    updates,
    recall,
    list: () => (listed ??= Array.from(entries.values(), ({ info }) => info)),
    entryOf: ({ actor }) => entries.get(actor),
    entries: () => [...entries.values()],
    nextCallId: () => `call-${++calls}`,
    add(info) {
      let resolve!: Entry["resolve"];
      const receipt = new Promise<Receipt>((given) => (resolve = given));
      const entry = { info, receipt, resolve, since: now() };
      entries.set(info.actor, entry);
      return entry;
    },
    update(entry, info) {
      entry.info = info;
      listed = undefined;
      // A late result brings back a call that was already forgotten.
      if (info.receipt) recall(entry);
      updates.emit(info);
    },
  };
}

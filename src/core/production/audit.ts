// Makes the entries for `onAudit`.
import { type AuditEffect, auditMachine } from "../../../machines/audit.js";
import type { JsonObject } from "../../../machines/json.js";
import type { FieldMoves, Receipt } from "../../../machines/receipt.js";
import { attempt } from "../attempt.js";
import type { Call, ValidCall } from "../call/call.js";
import { createChart, type Effects } from "../chart.js";
import type { AuditEntry, AuditRecord, LateResult } from "../executor.types.js";
import { copyJson } from "../json/copyJson.js";
import { inLogsTurn } from "../outcome/gestures.js";
import type { ServerRows } from "../resources/serverRows.js";
import type { Runtime } from "../runtime.js";
import { secretsOf } from "../secrets/learnSecrets.js";
import type { Secrets } from "../secrets/secrets.js";
import { type Changes, changesAtEnd, changesOfLate, openLedger } from "./ledger.js";

/** For a call with its steps and rows, the last of their late entries. Each includes those before it. */
const lastLate = new WeakMap<Call, Promise<void>>();

const effects: Effects<AuditEffect, [ServerRows, () => void]> = {
  fetchRows(rows, done) {
    const asking = new AbortController();
    rows.load(asking.signal).then(done, done);
    return () => asking.abort();
  },
};

/** Begins a call's audit. The returned function gives out its entry, or that of a late result. */
export function startAudit(call: Call, runtime: Runtime): (late?: LateResult) => void {
  const startedAt = new Date().toISOString();
  let ended: ReturnType<typeof summaryOf> | undefined;
  openLedger(call, runtime);

  function write(changes: Changes, endedAt: string, late?: LateResult): void {
    if (call.row) return;
    const entry: AuditEntry = copyJson({
      // Copied at once, because the caller may change the receipt before a late result comes.
      ...(ended ??= copyJson(summaryOf(call))),
      startedAt,
      endedAt,
      ...masked(changes, secretsOf(call, runtime)),
      ...(late && { late }),
    });
    const deliver = (): unknown =>
      attempt(
        () => runtime.onAudit?.(entry),
        () => {},
        runtime.report,
      );
    // Only in a page are requests watched.
    if (globalThis.document) inLogsTurn(deliver);
    else deliver();
  }

  return (late) => {
    const endedAt = new Date().toISOString();
    if (!late) return write(changesAtEnd(call), endedAt);
    const root = rootOf(call);
    const written = Promise.all([lastLate.get(root), late.ok && fetchUnread(call, runtime)])
      .then(() => write(changesOfLate(call as ValidCall, runtime, late.ok), endedAt, late))
      .catch(runtime.report);
    lastLate.set(root, written);
  };
}

function rootOf(call: Call): Call {
  return call.parent ? rootOf(call.parent) : call;
}

/** A check of the app's own may confirm a change and never read the row's new values from the server. */
function fetchUnread(call: Call, runtime: Runtime): Promise<unknown> | undefined {
  const { server } = call.held;
  if (!server || server.isKnown()) return undefined;
  const chart = createChart(auditMachine, effects, runtime, {
    name: `${call.actionId} audit (${call.callId})`,
    input: runtime.timeouts,
    parent: call.actor,
  });
  const done = (): void => chart.send({ type: "fetch.ended" });
  return new Promise((onEnd) => chart.start([server, done], { onEnd }));
}

function summaryOf(call: Call): Omit<AuditEntry, "startedAt" | "endedAt" | "records" | "state"> {
  const { callId, caller, actionId, parent, undoes, entry } = call;
  const { args, approved } = call.facts();
  const approval = entry.priorApproval ?? (approved ? "prompt" : undefined);
  // A row has no entry of its own.
  const flow = parent?.row ? parent.parent : parent;
  return {
    callId,
    caller,
    actionId,
    ...(flow && { flowCallId: flow.callId }),
    ...(undoes !== undefined && { undoes }),
    ...(args && { args }),
    approved: approval !== undefined,
    ...(approval && { approval }),
    edited: Boolean(entry.editedParams?.length),
    receipt: entry.info.receipt as Receipt,
  };
}

function masked({ records, state }: Changes, { quote, toJson }: Secrets): Changes {
  // Each value is masked under its field's name, by which a short secret is known.
  const under = (name: string, value: unknown): JsonObject[string] =>
    Object.values(toJson({ [name]: value }, Infinity).json as JsonObject)[0] ?? null;

  function maskRecord({ id, label, values, ...rest }: AuditRecord): AuditRecord {
    const moves = Object.entries(values).map(([field, sides]) => [
      quote(field, Infinity),
      sides.map((side) => under(field, side)),
    ]);
    return {
      ...rest,
      id: quote(id, Infinity, "id"),
      ...(label !== undefined && { label: quote(label, Infinity, "label") }),
      values: Object.fromEntries(moves) as FieldMoves,
    };
  }

  return {
    records: records.map(maskRecord),
    state: state.map(({ key, from, to }) => ({
      key: quote(key, Infinity, "key"),
      from: under("value", from),
      to: under("value", to),
    })),
  };
}

// Makes the entries for `onAudit`.
import type { JsonObject } from "../../../machines/json.js";
import type { FieldMoves, Receipt } from "../../../machines/receipt.js";
import { attempt } from "../attempt.js";
import type { Call, ValidCall } from "../call/call.js";
import type { AuditEntry, AuditRecord, LateResult } from "../executor.types.js";
import { copyJson } from "../json/copyJson.js";
import type { Runtime } from "../runtime.js";
import { secretsOf } from "../secrets/learnSecrets.js";
import type { Secrets } from "../secrets/secrets.js";
import { changesAtEnd, changesOfLate, type Ledger, openLedger } from "./ledger.js";

/** Begins a call's audit. The returned function gives out its entry, or that of a late result. */
export function startAudit(call: Call, runtime: Runtime): (late?: LateResult) => void {
  const startedAt = new Date().toISOString();
  let ended: ReturnType<typeof summaryOf> | undefined;
  openLedger(call, runtime);

  return (late) => {
    const changes = late ? changesOfLate(call as ValidCall, runtime, late.ok) : changesAtEnd(call);
    if (call.row) return;
    const entry: AuditEntry = copyJson({
      // Copied at once, because the caller may change the receipt before a late result comes.
      ...(ended ??= copyJson(summaryOf(call))),
      startedAt,
      endedAt: new Date().toISOString(),
      ...masked(changes, secretsOf(call, runtime)),
      ...(late && { late }),
    });
    attempt(
      () => runtime.onAudit?.(entry),
      () => {},
      runtime.report,
    );
  };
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

function masked(
  { records, state }: Ledger,
  { quote, toJson }: Secrets,
): Pick<AuditEntry, "records" | "state"> {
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
    records: Array.from(records.values(), maskRecord),
    state: Array.from(state.values(), ({ key, from, to }) => ({
      key: quote(key, Infinity, "key"),
      from: under("value", from),
      to: under("value", to),
    })),
  };
}

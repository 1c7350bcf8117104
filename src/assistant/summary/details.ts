// What a call's note keeps for the turn's summary. It outlasts the history and the page.
import {
  type Entry,
  type Host,
  isObject,
  isUnknown,
  MASK,
  recordTypeOf,
  sameJson,
  typeNameOf,
} from "../../core/host.js";
import type { CallInfo, ErrorCode, FieldMoves, JsonObject } from "../../core/index.js";
import {
  type CallChanges,
  changesIfDone,
  isMoves,
  isPacked,
  isTexts,
  joined,
  type Known,
  movesOf,
  pack,
  type PackedChanges,
  seenChanges,
} from "./changes.js";

/** How a step or an undo ended without success. */
export interface Setback {
  /** Missing for a change that was taken back, and for a call that has no undo. */
  code?: ErrorCode;
  ran: boolean;
  reason?: string;
}

export interface CallDetails {
  isRead?: true;
  /** The person's edit of the arguments: what the model sent, and what ran. */
  edits?: FieldMoves;
  /** The app's or the server's own words on why the call failed. */
  reason?: string;
  /** It failed for a refused request that may not have been its save, and the page keeps its change. */
  isUnsure?: true;
  /** What `sets` asked of the called row. */
  attempt?: FieldMoves;
  /** That row's type. */
  type?: string;
  /** What the call has changed, if it succeeds. */
  changes?: PackedChanges;
  /** What those of its rows or steps that succeeded have changed, however the call itself ends. */
  kept?: PackedChanges;
  /** For a flow, the step at which it went wrong. */
  step?: Setback;
  /** For a `many` call, the first rows that have been undone. */
  undoneIds?: string[];
  /** How the last undo that the person asked for went wrong. */
  undoSetback?: Setback;
}

/** What was last seen of a call or of one of its steps. It lasts as long as the call's actor. */
export interface Followed {
  call: CallInfo;
  entry: Entry | undefined;
  /** From its declaration, which may unmount before the call ends. */
  declared?: Pick<Known, "type" | "creates" | "deletes"> & { isRead: boolean };
  /** The parsed arguments from before the person was asked. */
  proposed?: JsonObject | undefined;
  steps: Followed[];
}

/** With these codes the call is known not to have done as it declared, whatever else it did. */
const MISSED_CODES: unknown[] = ["EXPECTATION_FAILED", "EXECUTION_FAILED"];

/**
 * Follows calls, and the steps of those that are flows.
 *
 * @returns the outermost call that `call` is part of, if that is being followed.
 */
export function createFollower(
  host: Host,
): (call: CallInfo, isWanted: boolean) => Followed | undefined {
  const all = new WeakMap<CallInfo["actor"], [own: Followed, outermost: Followed]>();
  const live = new Map<string, [own: Followed, outermost: Followed]>();

  return (call, isWanted) => {
    let pair = all.get(call.actor);
    if (!pair) {
      const [flow, outermost] = live.get(`${call.caller} ${call.flowCallId}`) ?? [];
      if (!isWanted && !flow) return undefined;
      const own: Followed = { call, entry: host.entryOf(call), steps: [] };
      flow?.steps.push(own);
      all.set(call.actor, (pair = [own, outermost ?? own]));
    }
    if (call.receipt) live.delete(`${call.caller} ${call.callId}`);
    else live.set(`${call.caller} ${call.callId}`, pair);
    update(pair[0], call, host);
    return pair[1];
  };
}

function update(followed: Followed, call: CallInfo, host: Host): void {
  const { args, edited } = call.actor.getSnapshot().context;
  followed.call = call;
  if (!edited) followed.proposed = args;
  const [owner] = followed.declared ? [] : host.ownersOf(call.actionId);
  if (owner) {
    const { declared } = owner;
    const { creates, deletes } = declared;
    const isUndo = call.undoes !== undefined;
    followed.declared = {
      type: creates ? typeNameOf(creates) : recordTypeOf(declared),
      creates: !isUndo && Boolean(creates),
      deletes: Boolean(isUndo ? creates : deletes),
      isRead: declared.kind === "read",
    };
  }
}

export function detailsOf(followed: Followed, labelOf: Parameters<typeof pack>[1]): CallDetails {
  const { call, entry, steps } = followed;
  const { isMany, isFlow, ran, isUnsure } = call.actor.getSnapshot().context;
  const edits = editsOf(followed);
  const reason = setbackOf(followed)?.reason;
  const told = {
    ...(edits && { edits }),
    ...(reason && { reason }),
    ...(isUnsure && call.receipt?.error && { isUnsure }),
  };
  if (followed.declared?.isRead) return { isRead: true, ...told };
  const { type } = followed.declared ?? {};
  const step = isFlow && call.receipt && stepSetbackOf(followed);
  // A flow's own comparison lacks a step that was confirmed late, and its lists may be cut.
  const isWhole = isFlow ? call.receipt?.ok && !seenChanges(knownOf(followed)).unlisted : !isMany;
  const hasParts = isMany ? entry?.doneRows : steps.length > 0 && !(isWhole && stands(call));
  return {
    ...told,
    ...(entry?.attempt && { attempt: movesOf(entry.attempt), ...(type !== undefined && { type }) }),
    ...(ran && isWhole && { changes: pack(ownChanges(followed), labelOf) }),
    ...(hasParts && { kept: pack(keptChanges(followed), labelOf) }),
    ...(step && { step }),
  };
}

/** How a call that has ended went wrong, by the latest that is known of it. */
export function setbackOf(followed: Followed): Setback | undefined {
  const { call, entry } = followed;
  const { receipt, late } = call;
  if (!receipt || stands(call)) return undefined;
  const { appReason, isFlow } = call.actor.getSnapshot().context;
  const inner = isFlow && stepSetbackOf(followed);
  if (inner) return inner;
  if (receipt.ok && !entry?.lateCause) return { ran: true };
  const code = late || receipt.ok ? "OUTCOME_FAILED" : receipt.error.code;
  const ofFields = Object.values(receipt.error?.fields ?? {}).join(" · ");
  // `available` words its reason for the model, which can mostly find another way.
  const given = code === "ACTION_UNAVAILABLE" ? undefined : ofFields || appReason;
  const reason = late ? entry?.lateCause?.appReason : given;
  return { code, ran: receipt.ran ?? true, ...(reason && { reason }) };
}

function stepSetbackOf({ call, steps }: Followed): Setback | undefined {
  const setbacks = steps.flatMap((step) => setbackOf(step) ?? []);
  // Between two steps nothing is under way, so nothing is left unknown.
  const isBetween = call.receipt?.error?.code === "CANCELLED" && !call.late;
  return (
    setbacks.find(isOpen) ??
    setbacks[0] ??
    (isBetween ? { code: "CANCELLED", ran: false } : undefined)
  );
}

/** Whether it may still take effect. */
export function isOpen({ code, ran }: Setback): boolean {
  return isUnknown({ ran, error: code && { code } });
}

function stands({ receipt, late }: CallInfo): boolean {
  return (late?.ok ?? receipt?.ok) === true;
}

function editsOf({ call, entry, proposed = {}, steps }: Followed): FieldMoves | undefined {
  const { edited, args = {} } = call.actor.getSnapshot().context;
  const all = [
    edited ? editsBetween(proposed, args, entry?.editedParams ?? []) : undefined,
    ...steps.map(editsOf),
  ];
  return all.some(Boolean) ? (Object.assign({}, ...all) as FieldMoves) : undefined;
}

/** A secret is left out, and with it what the person was asked to supply. */
export function editsBetween(sent: JsonObject, ran: JsonObject, names: string[]): FieldMoves {
  const moves = names.map((field) => ({ id: "", field, from: sent[field], to: ran[field] }));
  const isSecret = (value: unknown): boolean => JSON.stringify(value ?? null).includes(MASK);
  return movesOf(moves.filter(({ from, to }) => !sameJson(from, to) && !isSecret(to)));
}

function knownOf({ call, entry, declared }: Followed): Known {
  const { record } = call.actor.getSnapshot().context.action;
  return { ...entry, ...declared, receipt: call.receipt, record };
}

function ownChanges(followed: Followed): CallChanges {
  const isMissed = MISSED_CODES.includes(followed.call.receipt?.error?.code);
  return (isMissed ? seenChanges : changesIfDone)(knownOf(followed));
}

/** What a failed call has left behind. A run that threw may have shown a change and not saved it. */
export function leftBehind(code: unknown, seen: CallChanges): CallChanges | undefined {
  if (!MISSED_CODES.includes(code)) return undefined;
  if (code === "EXPECTATION_FAILED") return seen;
  return { ...seen, changes: seen.changes.map((it) => ({ ...it, unconfirmed: true })) };
}

function keptChanges(followed: Followed): CallChanges {
  const { call, entry, steps } = followed;
  if (entry?.doneRows) return changesOfRows(followed, entry.doneRows);
  if (steps.length === 0) {
    const own = ownChanges(followed);
    const left = stands(call) ? own : leftBehind(call.receipt?.error?.code, own);
    return joined(left && !followed.declared?.isRead ? [left] : []);
  }
  // The page has taken back the flow's change, and it is not known of which step.
  if (call.receipt?.ok && !stands(call) && !stepSetbackOf(followed)) return joined([]);
  return joined(steps.map(keptChanges));
}

/** Each row's own call has seen that row, and the whole call has seen the rest of the page. */
function changesOfRows(followed: Followed, done: NonNullable<Entry["doneRows"]>): CallChanges {
  const { call, declared } = followed;
  const { ok = 0, failed = 0, unknown = 0, list = [] } = call.rows ?? {};
  const own = done.flatMap((row) => {
    // A field such as a timestamp would give each row a change of its own.
    const isDeclared = Boolean(row.attempt?.length);
    const receipt = isDeclared ? undefined : row.receipt;
    return changesIfDone({ ...row, ...declared, receipt, record: row.receipt.action.record })
      .changes;
  });
  const seen = seenChanges(knownOf(followed));
  const ids = new Set([
    ...done.map((row) => row.receipt.action.record),
    ...list.map(({ id }) => id),
  ]);
  const isAllNamed = ids.size >= ok + failed + unknown;
  const others = seen.changes.filter(
    ({ id, type, unconfirmed }) =>
      !unconfirmed && ((declared?.type ?? type) !== type || (isAllNamed && !ids.has(id))),
  );
  const othersCut = seen.changes.length + seen.unlisted - others.length - (ok + failed + unknown);
  return {
    changes: [...own, ...others],
    // The state may follow from a row that was shown as changed and has failed since.
    state: ok > 0 && unknown === 0 && !call.late ? seen.state : [],
    unlisted: ok - done.length + (seen.unlisted > 0 ? Math.max(0, othersCut) : 0),
  };
}

const isSetback = (it: unknown): boolean =>
  isObject(it) && isTexts([it.code ?? "", it.reason ?? ""]);

/** For each detail, whether a stored value of it can be used. */
export const DETAIL_CHECKS: Record<keyof CallDetails, (stored: unknown) => boolean> = {
  isRead: (it) => it === true,
  isUnsure: (it) => it === true,
  edits: isMoves,
  reason: (it) => typeof it === "string",
  attempt: isMoves,
  type: (it) => typeof it === "string",
  changes: isPacked,
  kept: isPacked,
  step: isSetback,
  undoneIds: isTexts,
  undoSetback: isSetback,
};

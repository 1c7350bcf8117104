// What one call changed, in the form in which its note keeps that.
import {
  type Entry,
  type FieldValues,
  isObject,
  PARTLY_LOADED,
  sameJson,
} from "../../core/host.js";
import type { FieldMoves, Json, Receipt } from "../../core/index.js";
import type { TurnChange, TurnSummary } from "./types.js";

export type CallChanges = Pick<TurnSummary, "changes" | "state" | "unlisted">;

/** Records with the same change share a group, so that a call of many rows takes little storage. */
export interface PackedChanges extends Omit<CallChanges, "changes"> {
  groups: (Omit<TurnChange, "id" | "label"> & { ids: string[]; labels: string[] })[];
}

/** What is known of a call beside its receipt. A stored conversation may have none of it. */
export interface Known extends Pick<Entry, "values" | "attempt" | "label"> {
  receipt: Receipt | undefined;
  record: string | undefined;
  type?: string | undefined;
  deletes?: boolean | undefined;
  creates?: boolean | undefined;
}

export const NO_CHANGES: CallChanges = { changes: [], state: [], unlisted: 0 };

const KINDS = ["added", "removed", "updated"] as const;
const CURRENT_PAGE = "current_page";
const MAX_LABELS = 5;
const MAX_PACKED = 20_000;

export function movesOf(values: readonly FieldValues[]): FieldMoves {
  return Object.fromEntries(values.map(({ field, from = null, to = null }) => [field, [from, to]]));
}

export function keyOf({ type, id }: Pick<TurnChange, "type" | "id">): string {
  return JSON.stringify([type, id]);
}

/** What the page was seen to do during a call. */
export function seenChanges({ receipt, values = [] }: Known): CallChanges {
  const { records, state = [] } = receipt?.changed ?? {};
  const isPartial = receipt?.warnings?.includes(PARTLY_LOADED);
  const listed = (kind: "added" | "removed"): TurnChange[] =>
    (records?.[kind] ?? []).map((record) => ({
      kind,
      ...record,
      fields: [],
      values: {},
      ...(isPartial && { unconfirmed: true }),
    }));
  const updated = (records?.updated ?? []).map((record): TurnChange => {
    const own = movesOf(values.filter((it) => keyOf(it) === keyOf(record)));
    return { kind: "updated", ...record, values: { ...own, ...record.values } };
  });
  // The state of a page comes and goes with that page, which changes no data.
  const hasMoved = state.some(({ key }) => key === CURRENT_PAGE);
  return {
    changes: [...listed("added"), ...listed("removed"), ...updated],
    state: state.filter(
      ({ key, from, to }) => !hasMoved || (key !== CURRENT_PAGE && from !== null && to !== null),
    ),
    unlisted: KINDS.reduce((sum, kind) => sum + (records?.omitted?.[kind] ?? 0), 0),
  };
}

/**
 * What a call has changed if it succeeds. Its declared change comes first, because the page may show
 * that late, or as a row that leaves a list.
 */
export function changesIfDone(known: Known): CallChanges {
  const { receipt, record, type, attempt = [], deletes, creates, label } = known;
  const seen = seenChanges(known);
  const id = creates ? createdId(receipt, seen, type) : record;
  if (id === undefined || !(creates || deletes || attempt.length > 0)) return seen;

  const isOwn = (it: TurnChange): boolean => it.id === id && (type ?? it.type) === it.type;
  const { unconfirmed: _, ...shown }: Partial<TurnChange> = seen.changes.find(isOwn) ?? {};
  const moves = movesOf(attempt.filter(({ from = null, to = null }) => !sameJson(from, to)));
  const kind = creates ? "added" : deletes ? "removed" : "updated";
  const fields = kind === "updated" ? [...Object.keys(moves), ...(shown.fields ?? [])] : [];
  const own: TurnChange = {
    ...(type !== undefined && { type }),
    ...(label !== undefined && { label }),
    ...shown,
    kind,
    id,
    fields: [...new Set(fields)],
    values: kind === "updated" ? { ...moves, ...shown.values } : {},
  };
  // Other rows have only moved up or down the list's pages.
  const others = seen.changes.filter((it) => !isOwn(it) && !it.unconfirmed);
  const isChanged = kind !== "updated" || fields.length > 0;
  return { ...seen, changes: isChanged ? [own, ...others] : others };
}

/** An optimistic row may get the server's id in place of the one that `run` returned. */
function createdId(
  receipt: Receipt | undefined,
  { changes }: CallChanges,
  type: string | undefined,
): string | undefined {
  const given: Json | undefined = isObject(receipt?.data) ? (receipt.data.id as Json) : undefined;
  const returned = typeof given === "string" || typeof given === "number" ? `${given}` : undefined;
  const added = changes.filter((it) => it.kind === "added" && (type ?? it.type) === it.type);
  return (added.find(({ id }) => id === returned) ?? added[0])?.id ?? returned;
}

export function joined(all: CallChanges[]): CallChanges {
  return {
    changes: all.flatMap(({ changes }) => changes),
    state: all.flatMap(({ state }) => state),
    unlisted: all.reduce((sum, { unlisted }) => sum + unlisted, 0),
  };
}

/** `labelOf` is asked only about the first records of each group. What does not fit is counted. */
export function pack(
  { changes, state, unlisted }: CallChanges,
  labelOf: (change: TurnChange) => string | undefined,
): PackedChanges {
  const packed: PackedChanges = { groups: [], state, unlisted };
  // A record that comes twice, as it may in a flow, has to keep the order of its changes.
  const groups = new Map<string, PackedChanges["groups"][number]>();
  const records = new Set<string>();
  let room = MAX_PACKED;
  for (const change of changes) {
    const { id, label, ...shared } = change;
    const key = JSON.stringify(shared);
    if (records.has(keyOf(change))) groups.clear();
    records.add(keyOf(change));
    let group = groups.get(key);
    room -= id.length + (group ? 0 : key.length);
    if (room < 0) {
      packed.unlisted++;
      continue;
    }
    if (!group) {
      groups.set(key, (group = { ...shared, ids: [], labels: [] }));
      packed.groups.push(group);
    }
    if (group.ids.push(id) <= MAX_LABELS) group.labels.push(label ?? labelOf(change) ?? "");
  }
  return packed;
}

export function unpack({ groups, state, unlisted }: PackedChanges): CallChanges {
  const changes = groups.flatMap(({ ids, labels, ...shared }) =>
    ids.map((id, index) => ({ ...shared, id, ...(labels[index] && { label: labels[index] }) })),
  );
  return { changes, state, unlisted };
}

export function isMoves(stored: unknown): stored is FieldMoves {
  return (
    isObject(stored) && Object.values(stored).every((it) => Array.isArray(it) && it.length === 2)
  );
}

export function isTexts(stored: unknown): stored is string[] {
  return Array.isArray(stored) && stored.every((it) => typeof it === "string");
}

/** Stored data may be damaged, and masking may have turned a count into text. */
export function isPacked(stored: unknown): stored is PackedChanges {
  const isGroup = (it: unknown): boolean =>
    isObject(it) &&
    KINDS.some((kind) => kind === it.kind) &&
    [it.ids, it.labels, it.fields].every(isTexts) &&
    isMoves(it.values);
  const isState = (it: unknown): boolean =>
    isObject(it) && typeof it.key === "string" && "from" in it && "to" in it;
  return (
    isObject(stored) &&
    typeof stored.unlisted === "number" &&
    Array.isArray(stored.groups) &&
    stored.groups.every(isGroup) &&
    Array.isArray(stored.state) &&
    stored.state.every(isState)
  );
}

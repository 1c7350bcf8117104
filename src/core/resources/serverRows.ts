import type { RecordInfo } from "../actions/listing.types.js";
import type { Position, TypeDiff } from "../records/diff.js";
import { changedFields } from "../records/fieldChanges.js";
import type { FullRecord } from "../records/find.js";
import { WHOLE } from "../records/slice.js";

/** The called rows, as the server last gave them. */
export interface ServerRows {
  readonly type: string;
  covers: (id: string) => boolean;
  /** Takes in one more row, which is unknown until the next fetch. */
  add: (id: string) => void;
  /** Whether the server has answered for this row. Until then, `get` and `getFull` throw. */
  has: (id: string) => boolean;
  get: (id: string) => RecordInfo | undefined;
  getFull: (id: string) => FullRecord | undefined;
  /** Fetches those that are unknown. Callers share one request. */
  load: (signal: AbortSignal) => Promise<void>;
  fetch: (signal: AbortSignal) => Promise<void>;
  /** Fetches them in the background, unless that is under way. A failure leaves them as they were. */
  refresh: (onFetched?: () => void) => void;
  /** Has `get` throw until they are fetched again. */
  forget: () => void;
  /** Whether they have been fetched since. */
  isKnown: () => boolean;
  /** Makes them the "before" of the diff. */
  mark: () => void;
  before: (id: string) => RecordInfo | undefined;
  /** What changed since `mark`, if they were fetched again. */
  diff: () => TypeDiff | undefined;
  /** The same for one of the rows, as last fetched. It calls `ask` before each look. */
  forRow: (id: string, ask: (isFirst: boolean) => Promise<void>) => ServerRows;
  /** Fetches some of them. */
  fetchSome: (ids: readonly string[], signal: AbortSignal) => Promise<void>;
}

type Answer = ReadonlyMap<string, FullRecord>;
type Fetch = (ids: readonly string[], signal: AbortSignal) => Promise<Answer>;

export function createServerRows(
  type: string,
  given: readonly string[],
  request: Fetch,
): ServerRows {
  const ids = [...given];
  const called = new Set(ids);
  const latest = new Map<string, FullRecord | undefined>();
  /** For each row, the number of the newest request that has been answered. */
  const answered = new Map<string, number>();
  let before = new Map(latest);
  let requests = 0;
  let markedAt = 0;
  let forgottenAt = 0;
  let isRefreshing = false;
  let loading: Promise<void> | undefined;

  async function fetchSome(wanted: readonly string[], signal: AbortSignal): Promise<void> {
    const turn = ++requests;
    const answer = await request(wanted, signal);
    if (signal.aborted) return;
    for (const id of wanted) {
      // Answers may arrive out of order, and an older one never replaces a newer one.
      if ((answered.get(id) ?? 0) > turn) continue;
      answered.set(id, turn);
      latest.set(id, answer.get(id));
    }
  }

  const has = (id: string): boolean => (answered.get(id) ?? 0) > forgottenAt;

  function getFull(id: string): FullRecord | undefined {
    if (has(id)) return latest.get(id);
    throw new Error(`the record "${id}" has not been read from the server yet`);
  }

  return {
    type,
    covers: (id) => called.has(id),
    add(id) {
      if (!called.has(id)) ids.push(id);
      called.add(id);
    },
    has,
    get: (id) => getFull(id)?.row,
    getFull,
    load: (signal) =>
      (loading ??= fetchSome(
        ids.filter((id) => !has(id)),
        signal,
      ).finally(() => (loading = undefined))),
    fetch: (signal) => fetchSome([...ids], signal),
    fetchSome,
    refresh(onFetched) {
      if (isRefreshing) return;
      isRefreshing = true;
      const finish = (): void => void (isRefreshing = false);
      fetchSome([...ids], new AbortController().signal).then(
        () => (finish(), onFetched?.()),
        finish,
      );
    },
    forget() {
      forgottenAt = requests;
      isRefreshing = false;
    },
    isKnown: () => ids.every(has),
    mark() {
      before = new Map(latest);
      markedAt = requests;
    },
    diff: () =>
      ids.every((id) => (answered.get(id) ?? 0) > markedAt)
        ? diffOf(type, before, latest)
        : undefined,
    before: (id) => before.get(id)?.row,
    forRow(id, ask) {
      let looks = 0;
      return createServerRows(type, [id], async () => {
        await ask(looks++ === 0);
        const record = getFull(id);
        return new Map(record && [[id, record]]);
      });
    },
  };
}

export function diffOf(
  type: string,
  before: ReadonlyMap<string, FullRecord | undefined>,
  after: ReadonlyMap<string, FullRecord | undefined>,
): TypeDiff {
  const diff: TypeDiff = {
    type,
    added: new Map(),
    removed: new Map(),
    updated: new Map(),
    reordered: false,
    viewChanged: [],
  };
  for (const [id, now] of after) {
    const [from, to] = [before.get(id)?.row, now?.row];
    const changes = from && to ? changedFields(from.fields, to.fields) : [];
    if (changes.length > 0) diff.updated.set(id, changes);
    else if (from && !to) diff.removed.set(id, positionOf(from));
    else if (to && !from) diff.added.set(id, positionOf(to));
  }
  return diff;
}

function positionOf({ label, fields }: RecordInfo): Position {
  return {
    slice: { view: WHOLE, items: [label], rows: [fields], label: (text) => text as string },
    index: 0,
  };
}

// Divides a query between the server and the browser.
import type { RecordInfo } from "../actions/listing.types.js";
import { countMasked, findMatches } from "../query/filter.js";
import { type Condition, type Dataset, namedFields, orderOf, type Query } from "../query/query.js";
import { containsText } from "../query/values.js";
import { MASK } from "../secrets/secrets.js";
import { asDataset, withoutMaskedMatches } from "./asDataset.js";
import { appliesRightly, cellsOf, ignoresQuery, misfits, missesMatches } from "./checkServer.js";
import { firstPage, PAGE, type Search } from "./findPages.js";
import type { Fetched } from "./items.js";
import type { Reading } from "./resource.js";
import { refuseWrongFields } from "./sample.js";
import { LONG_PAGE, scan, unique } from "./scan.js";
import { toSearch } from "./toSearch.js";

export interface Plan {
  query: Query;
  /** What the server is relied on for. */
  search: Search & { where: Condition[] };
  /** Whether that is all of the query's `query`, `where` and `sort`. */
  isWhole: boolean;
  /** Those of `search.where` that mean exactly what was asked. */
  exact: Condition[];
  /** All that may be sent, although the server may get it wrong. */
  offered: Condition[];
  /** Whether the exposed fields are searched for the text too, beside the server's search. */
  searchesHere: boolean;
}

export interface Candidates {
  rows: RecordInfo[];
  partial?: Dataset["partial"];
  masked?: Dataset["masked"];
}

export async function planSearch(reading: Reading, query: Query): Promise<Plan> {
  const { where = [], sort } = query;
  // The fields are checked first, so `find` is never asked about one that is kept from the agent.
  const sample = namedFields(query).length > 0 ? await firstPage(reading, {}) : undefined;
  const records = sample?.records ?? [];
  refuseWrongFields(reading, query, records);
  // Only the page knows a label. With no records, no field is known to be exposed.
  const isSendable = (field: string): boolean =>
    records.some(({ row }) => field !== "label" || Object.hasOwn(row.fields, field));

  const text = query.query && !(await ignoresQuery(reading, query.query)) ? query.query : undefined;
  // A server's search may mind case or accents, and knows no label.
  const searchesHere =
    text !== undefined &&
    ((await isShort(reading).catch(() => false)) || (await missesMatches(reading, text)));
  const mayNarrow = Boolean(sort ?? where[0]) && !(await isShort(reading, text));
  const offered: Condition[] = [];
  const exact: Condition[] = [];
  let answered = 0;

  async function reliable(condition: Condition): Promise<Condition[]> {
    if (!sample || !isSendable(condition.field)) return [];
    const sent = toSearch(reading.resource, condition, cellsOf(reading, records, condition.field));
    offered.push(...sent.where);
    // A server may look at only one element of a list, which a few records would not show.
    if (!mayNarrow || records.some(({ row }) => Array.isArray(row.fields[condition.field])))
      return [];
    const verdicts = await Promise.all(
      sent.where.map((it) =>
        // It rejects for a value that cannot be compared, which the server would silently skip.
        appliesRightly(reading, sample, it, sent.isExact ? it : condition).catch(() => false),
      ),
    );
    const kept = sent.where.filter((_, index) => verdicts[index]);
    if (sent.isExact) exact.push(...kept);
    if (sent.isExact && !verdicts.includes(false)) answered++;
    return kept;
  }

  const search = {
    query: text,
    where: (await Promise.all(where.map(reliable))).flat(),
    sort: sort && mayNarrow && isSendable(orderOf(sort).field) ? sort : undefined,
  };
  const isSearched = !query.query || (text !== undefined && !searchesHere);
  const isWhole = isSearched && search.sort === sort && answered === where.length;
  return { query, search, isWhole, exact, offered, searchesHere };
}

/** Every record that may match, and that meets the query's text. `where` is still to be applied. */
export async function findCandidates(reading: Reading, plan: Plan): Promise<Candidates> {
  const { search, exact, offered } = plan;
  const widest = { query: search.query };
  const narrowest = { ...widest, where: offered };
  const [found, hints] = await Promise.all([
    scan(reading, search),
    offered.length > search.where.length && firstPage(reading, narrowest).catch(() => undefined),
  ]);
  // A filter that lets a wrong record in may have left a right one out.
  const isWrong = exact.some((condition) => misfits(reading, found.records, condition));
  let { records, partial } = isWrong ? await scan(reading, widest) : found;

  // A filter may reach records that lie past the limits, or that the plain list leaves out.
  const ids = new Set(records.map(({ row }) => row.id));
  if (isWrong || (hints && hints.records.some(({ row }) => !ids.has(row.id)))) {
    const more = isWrong ? found : await scan(reading, narrowest);
    records = unique([...records, ...more.records]);
    if (partial ?? more.partial) partial = { ...partial, loaded: records.length };
  }
  // What a filter found depends on real values, so only an unfiltered list may be counted.
  const isFiltered = search.query !== undefined || search.where.length > 0;
  const counted = isFiltered && reading.secrets.vault ? await firstPage(reading, {}) : found;
  const masked = maskedIn(reading, counted.records, plan.query);
  const rows = admitted(reading, plan, records);
  if (!plan.searchesHere) return { rows, partial, masked };

  const all = await scan(reading, {});
  const own = admitted(reading, { ...plan, search: { where: [] } }, all.records);
  const byId = new Map([...rows, ...own].map((row) => [row.id, row]));
  return { rows: [...byId.values()], partial: partial ?? all.partial, masked };
}

export function maskedIn(reading: Reading, records: Fetched[], query: Query): Dataset["masked"] {
  const rows = records.map(({ row }) => row);
  return reading.secrets.vault && countMasked(asDataset(reading, rows), query);
}

/**
 * The server's search is trusted, since it may cover fields that are not exposed. But it also sees
 * secrets, so a record that holds one must show the text among its masked fields.
 */
export function admitted(
  reading: Reading,
  { query, search }: Plan,
  records: Fetched[],
): RecordInfo[] {
  const { secrets } = reading;
  const rows = records.map(({ row }) => row);
  const isChecked = query.query && (!search.query || secrets.vault);
  const shown =
    isChecked && new Set(findMatches(asDataset(reading, rows), { query: `${query.query}` }));
  const isMatch = (row: RecordInfo, position: number): boolean =>
    !shown ||
    shown.has(position) ||
    (search.query !== undefined &&
      !containsText(secrets.toJson([row, records[position]?.item], Infinity).json, MASK));
  return withoutMaskedMatches(reading, rows.filter(isMatch), query);
}

/** A short list is filtered and sorted here, which costs little and relies on nothing. */
async function isShort(reading: Reading, query?: string): Promise<boolean> {
  const first = await firstPage(reading, { query });
  const { total = Infinity, records } =
    first.total === undefined ? await firstPage(reading, { query }, LONG_PAGE) : first;
  // A total that equals the size of a full page may count only that page.
  return total !== PAGE && total <= Math.min(LONG_PAGE, 10 * records.length);
}

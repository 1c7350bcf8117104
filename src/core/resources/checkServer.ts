// Whether `find` does what it is sent. A record that it left out cannot be seen in its answer, so
// a filter is relied on only after it has found records that are known to match.
import type { RecordInfo } from "../actions/listing.types.js";
import { momentOf } from "../query/dates.js";
import { findMatches } from "../query/filter.js";
import type { Condition, Scalar } from "../query/query.js";
import { containsText, numberIn } from "../query/values.js";
import { idReader } from "../records/source.js";
import { MASK } from "../secrets/secrets.js";
import { asDataset } from "./asDataset.js";
import { firstPage, type FoundPage } from "./findPages.js";
import type { Fetched } from "./items.js";
import type { Reading } from "./resource.js";

// As a number it comes after any amount, and as text before any from 1 on.
const HUGE = "0999999999";

const upper = (text: string): string => text.toUpperCase();
const lower = (text: string): string => text.toLowerCase();

const SPELLINGS = [
  lower,
  upper,
  (text: string): string => lower(text).replace(/(?<!\p{L}\p{M}*)\p{L}/gu, upper),
  String,
].flatMap((toCase) => ["NFC", "NFD"].map((form) => (text: string) => toCase(text).normalize(form)));

/** Whether `query` changes nothing. Every record may really match, but not a nonsense word too. */
export async function ignoresQuery(reading: Reading, query: string): Promise<boolean> {
  const ask = (text?: string): Promise<FoundPage | undefined> =>
    firstPage(reading, { query: text }).catch(() => undefined);
  const [found, all] = await Promise.all([firstPage(reading, { query }), ask()]);
  return isSame(found, all) && isSame(found, await ask("zqxjkvwzqxjkvw"));
}

/** Whether `query` leaves out an exposed match that the sample has, or that another spelling finds. */
export async function missesMatches(reading: Reading, query: string): Promise<boolean> {
  const ask = async (text?: string): Promise<RecordInfo[]> => {
    const page = await firstPage(reading, { query: text }).catch(() => undefined);
    return page?.records.map(({ row }) => row) ?? [];
  };
  const texts = [query, undefined, ...SPELLINGS.map((to) => to(query))];
  const [found = [], ...others] = await Promise.all(texts.map(ask));
  const ids = new Set(found.map(({ id }) => id));
  const left = others.flat().filter(({ id }) => !ids.has(id));
  return findMatches(asDataset(reading, left), { query }).length > 0;
}

/**
 * Whether `find` answers one condition rightly, as far as the sample and a few requests can show.
 * `meant` is what the query asked. If `sent` is wider than that, it may find too much.
 */
export async function appliesRightly(
  reading: Reading,
  sample: FoundPage,
  sent: Condition,
  meant: Condition = sent,
): Promise<boolean> {
  const { field, op, value } = sent;
  const withValue = (other: unknown): Condition => ({ ...sent, value: other }) as Condition;
  const ask = async (condition: Condition): Promise<FoundPage | undefined> => {
    const page = await firstPage(reading, { where: [condition] }).catch(() => undefined);
    return page && { ...page, records: unmasked(reading, page.records, field) };
  };
  const known = unmasked(reading, sample.records, field);
  const cells = cellsOf(reading, known, field);

  /** The sample is the start of the list, so its matches are on the first page of any filter. */
  function agrees(page: FoundPage | undefined, expected: Fetched[]): page is FoundPage {
    const ids = new Set(page?.records.map(({ row }) => row.id));
    return page !== undefined && expected.every(({ row }) => ids.has(row.id));
  }

  const expected = matching(reading, known, meant);
  // Codes such as "paid" have one spelling, and the column of an enum rejects any other.
  const holdsCodes = [lower, upper].some((to) => cells.every((it) => respelt(it, to) === it));
  const hasOneCase = (holdsCodes && expected.length > 0) || momentOf([value].flat()[0] ?? null);
  const others = SPELLINGS.slice(hasOneCase ? -2 : 0).map((to) =>
    withValue(op === "in" ? value.map((it) => respelt(it, to)) : respelt(value, to)),
  );
  const [page, ...otherPages] = await Promise.all([sent, ...(op === "ne" ? [] : others)].map(ask));
  if (!agrees(page, expected) || (sent === meant && misfits(reading, page.records, sent)))
    return false;
  const findsMore = (other: FoundPage | undefined): boolean =>
    other !== undefined && (!agrees(page, other.records) || (other.total ?? 0) > (page.total ?? 0));
  if (otherPages.some(findsMore)) return false;

  // A server may order "9.50" after "100" as text.
  const numerals = cells.flatMap((it) => (typeof it === "string" ? (numberIn(it) ?? []) : []));
  if (/^[lg]/.test(op) && numerals.length > 0) {
    const control = withValue(HUGE);
    const answer = await ask(control);
    const isRight =
      agrees(answer, matching(reading, known, control)) &&
      !misfits(reading, answer.records, control);
    if (!isRight || numerals.every((it) => it < 1)) return false;
  }

  // SQL's `ne` leaves out empty values, and the sample may have none.
  if (op === "ne") {
    const equal: Condition = { field, op: "eq", value };
    if (reading.resource.supports?.includes("eq") === false) return false;
    const sum = (page.total ?? NaN) + ((await ask(equal))?.total ?? NaN);
    return sum === sample.total && appliesRightly(reading, sample, equal);
  }

  // With nothing to expect, the operator is tried on a value of the sample. A server that minds
  // case may have missed a spelling that was not tried, so it must find that value in another case.
  const mindsCase = !holdsCodes && (op === "contains" || page.records.length === 0);
  if (expected.length > 0 && !mindsCase) return true;
  if (value === null) return page.records.length > 0;
  for (const cell of cells) {
    const changed = respelt(cell, upper) === cell ? lower : upper;
    if (mindsCase && respelt(cell, changed) === cell) continue;
    const tried = mindsCase && !/^[lg]/.test(op) ? respelt(cell, changed) : cell;
    const control = withValue(op === "in" ? [tried] : tried);
    const matches = matching(reading, known, control);
    if (matches.length === 0) continue;
    const answer = await ask(control);
    return (
      agrees(answer, matches) && (sent !== meant || !misfits(reading, answer.records, control))
    );
  }
  return false;
}

/** Whether some of the records do not meet the condition. */
export function misfits(reading: Reading, records: Fetched[], condition: Condition): boolean {
  const known = unmasked(reading, records, condition.field);
  return matching(reading, known, condition, true).length < known.length;
}

/** The plain values of a field. An id keeps the type that the server gave it. */
export function cellsOf(reading: Reading, records: Fetched[], field: string): Scalar[] {
  return unmasked(reading, records, field)
    .flatMap(({ item, row }) =>
      field === "id" ? idReader(reading.resource)(item) : row.fields[field],
    )
    .filter((cell) => cell !== undefined && typeof cell !== "object") as Scalar[];
}

/** The server compares real values, and whether it is relied on must not depend on a secret. */
function unmasked(reading: Reading, records: Fetched[], field: string): Fetched[] {
  if (!reading.secrets.vault) return records;
  const cellAt = asDataset(
    reading,
    records.map(({ row }) => row),
  ).column(field);
  return records.filter((_, position) => !containsText(cellAt(position), MASK));
}

function matching(
  reading: Reading,
  records: Fetched[],
  condition: Condition,
  skipsDoubtful = false,
): Fetched[] {
  const rows = asDataset(
    reading,
    records.map(({ row }) => row),
  );
  return findMatches(rows, { where: [condition] }, skipsDoubtful).map(
    (position) => records[position] as Fetched,
  );
}

function respelt(value: Scalar, to: (text: string) => string): Scalar {
  return typeof value === "string" ? to(value) : value;
}

export function isSame({ total, records }: FoundPage, other: FoundPage | undefined): boolean {
  return (
    total === other?.total &&
    records.length === other?.records.length &&
    records.every(({ row }, index) => row.id === other.records[index]?.row.id)
  );
}

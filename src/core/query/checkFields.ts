import type { Json } from "../../../machines/json.js";
import type { SchemaIssue } from "../args/schema.js";
import { isObject } from "../json/compare.js";
import type { RecordSource } from "../records/source.js";
import type { Secrets } from "../secrets/secrets.js";
import { holdsSecret } from "./dataset.js";
import { distanceFromDate } from "./dates.js";
import { namedFields, type Query } from "./query.js";
import { isEmpty, isPlainText, numberIn, sampleOf } from "./values.js";

const MAX_LISTED = 50;
// Longer than any text that counts as a number.
const MAX_SAMPLE = 200;
const PERIODS = ". Dates group by field:day, field:week, field:month or field:year";

/** Returns the results of `fields` lazily, from the start each time that it is called. */
type Rows = () => Iterable<unknown>;

/**
 * Finds the mistakes that would otherwise give a count or a sum of 0. Rows are read only until one
 * shows that the query fits, and usually the first does.
 */
export function checkFields(
  query: Query,
  sources: RecordSource[],
  secrets: Secrets,
): SchemaIssue[] {
  const rows: Rows = () => rowsOf(sources);
  const builtIn = sources.some(({ options }) => options.label) ? ["id", "label"] : ["id"];

  /** A sample of the field, if it has values and `isFit` is false for them all. */
  function misfit(field: string, isFit: (value: Json) => boolean): string | undefined {
    let first: Json | undefined;
    for (const row of rows()) {
      if (!isObject(row) || !Object.hasOwn(row, field)) continue;
      const { json } = secrets.toJson({ [field]: row[field] }, MAX_SAMPLE);
      for (const value of Object.values(json ?? {}).flat() as Json[]) {
        if (isEmpty(value)) continue;
        if (isFit(value)) return undefined;
        first ??= value;
      }
    }
    return first === undefined
      ? first
      : `the field "${field}" holds values such as ${sampleOf(first)}`;
  }

  const unknown = unknownFields(query, rows, builtIn, secrets);
  if (unknown.length > 0) return unknown;

  const sums = (query.sum ?? []).flatMap((field) => {
    const held = misfit(field, (value) => numberIn(value) !== undefined);
    return held ? [{ path: ["sum"], message: `${held}, which are not plain numbers` }] : [];
  });
  // A word differs from every number, date and boolean, but a count of 0 would mislead.
  const words = (["where", "any"] as const).flatMap((name) =>
    (query[name] ?? []).flatMap(({ field, op, value }, i) => {
      const given = [value].flat().filter(isWord);
      // Among codes that are held as text, such as postcodes, one may have letters.
      const mayBeCode = !/^[lg]/.test(op) && given.every(isPlainText);
      const isFit = (it: Json): boolean =>
        typeof it === "string"
          ? !isQuantity(it) || (mayBeCode && numberIn(it) !== undefined)
          : typeof it === "object";
      const held = op !== "contains" && given.length > 0 && misfit(field, isFit);
      const message = `expected a plain number, an ISO date or a boolean, because ${held}`;
      return held ? [{ path: [name, i, "value"], message }] : [];
    }),
  );
  return [...words, ...sums];
}

function isQuantity(text: string): boolean {
  return numberIn(text) !== undefined || distanceFromDate(text) !== undefined;
}

function isWord(value: Json): boolean {
  return typeof value === "string" && !/^(?:null|true|false|)$/i.test(value) && !isQuantity(value);
}

function unknownFields(
  query: Query,
  rows: Rows,
  builtIn: readonly string[],
  secrets: Secrets,
): SchemaIssue[] {
  const seen = new Set(builtIn);
  let missing = namedFields(query).filter(({ field }) => !seen.has(field));
  let hasRows = false;
  for (const row of rows()) {
    if (missing.length === 0) break;
    if (!isObject(row)) continue;
    hasRows = true;
    for (const name of Object.keys(row)) {
      if (seen.has(name)) continue;
      seen.add(name);
      missing = missing.filter(({ field }) => field !== name || holdsSecret(name, secrets));
    }
  }
  // An empty list does not show which fields its records would have.
  if (!hasRows || missing.length === 0) return [];

  const names = [...seen].slice(0, MAX_LISTED).filter((name) => !holdsSecret(name, secrets));
  const more = seen.size > MAX_LISTED ? ` and ${seen.size - MAX_LISTED} more` : "";
  const listing = `. The fields are ${names.join(", ")}${more}`;
  return missing.map(({ argument, field }, i) => ({
    path: [argument],
    message: `there is no field "${secrets.quote(field, 60)}"${argument === "groupBy" && field.includes(":") ? PERIODS : ""}${i === 0 ? listing : ""}`,
  }));
}

function* rowsOf(sources: RecordSource[]): Generator<unknown> {
  for (const { items, options } of sources) {
    for (const item of orNothing(() => items()?.values()) ?? []) {
      yield orNothing(() => options.fields(item));
    }
  }
}

/** What the app's functions throw is reported when the records are captured. */
function orNothing<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

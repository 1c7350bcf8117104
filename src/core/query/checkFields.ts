import type { SchemaIssue } from "../args/schema.js";
import { isObject } from "../json/compare.js";
import type { RecordSource } from "../records/source.js";
import { MASK, type Secrets } from "../secrets/secrets.js";
import { holdsSecret } from "./dataset.js";
import { namedFields, type Query } from "./query.js";
import { numberIn } from "./values.js";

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

  /** Whether the field has values, and `isFit` is false for them all. */
  function isNever(field: string, isFit: (value: string | number) => boolean): boolean {
    let hasValues = false;
    for (const row of rows()) {
      if (!isObject(row) || !Object.hasOwn(row, field)) continue;
      const { json = null } = secrets.toJson(row[field], MAX_SAMPLE);
      if (json === null || json === MASK) continue;
      if (isFit(typeof json === "object" || typeof json === "boolean" ? "" : json)) return false;
      hasValues = true;
    }
    return hasValues;
  }

  const unknown = unknownFields(query, rows, builtIn, secrets);
  if (unknown.length > 0) return unknown;

  const sums = (query.sum ?? [])
    .filter((field) => isNever(field, (value) => numberIn(value) !== undefined))
    .map((field) => ({ path: ["sum"], message: `the field "${field}" does not hold numbers` }));
  const bounds = (["where", "any"] as const).flatMap((name) =>
    (query[name] ?? []).flatMap(({ field, op, value }, i) => {
      const isWrong =
        /^[lg]te?$/.test(op) &&
        numberIn(value) === undefined &&
        isNever(field, (held) => typeof held !== "number");
      const message = `expected a plain number, because the field "${field}" holds numbers`;
      return isWrong ? [{ path: [name, i, "value"], message }] : [];
    }),
  );
  return [...bounds, ...sums];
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

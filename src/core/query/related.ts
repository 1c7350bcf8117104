// Fields such as "customer.city", which a query reaches through a source's `references`.
import type { Json } from "../../../machines/json.js";
import { CodedError } from "../actions/codedError.js";
import type { Listed } from "../actions/listing.js";
import { describeIssues } from "../args/parse.js";
import type { SchemaIssue } from "../args/schema.js";
import { sourcesOf } from "../records/list.js";
import { mergeByType } from "../records/merge.js";
import { captureSlices } from "../records/slice.js";
import { referencesOf } from "../records/source.js";
import { asDataset } from "../resources/asDataset.js";
import { getRows } from "../resources/getRows.js";
import { refuseWrongFields } from "../resources/sample.js";
import { MASK } from "../secrets/secrets.js";
import { checkFields } from "./checkFields.js";
import { datasetOf } from "./dataset.js";
import { evaluate } from "./evaluate.js";
import { findMatches } from "./filter.js";
import { type Column, type Dataset, namedFields, type Query, withFields } from "./query.js";

/** A reference that a query follows. */
interface Link {
  field: string;
  /** The type of the records that have `field`. */
  from: string | undefined;
  /** What the query asks of the related type, in that type's own names. */
  read: Query & { type: string };
}

export interface Relations {
  links: Link[];
  /** The part of the query that is about the records' own fields. */
  own: Query;
  /** Whether a related field is only shown, and decides no match, order or sum. */
  isOnlyShown: boolean;
}

/** `lost` has the positions that `notFound` counts. */
type Joined = Dataset & { lost?: Set<number> };

export function relationsOf(page: Listed, query: Query): Relations {
  const declared = [...page.resources.values(), ...[...page.records].map((it) => it.options)];
  const links = new Map<string, Link>();
  for (const options of declared) {
    if ((query.type ?? options.type) !== options.type) continue;
    for (const [field, type] of Object.entries(referencesOf(options))) {
      const read = withFields({ type }, query, (name) => nameBehind(field, name));
      read.fields = [...new Set(namedFields(read).map((it) => it.field))];
      if (read.fields.length > 0)
        links.set(`${options.type}.${field}`, { field, from: options.type, read });
    }
  }

  const fields = [...links.values()].map(({ field }) => field);
  const isOwn = (name: string): boolean => !fields.some((field) => nameBehind(field, name));
  const own = withFields(query, query, (name) => (isOwn(name) ? name : undefined));
  // So that a reference which `fields` does not expose is refused as an unknown field.
  if (links.size > 0) own.fields = [...(own.fields ?? []), ...fields];
  return {
    links: [...links.values()],
    own,
    isOnlyShown: namedFields(query).every((it) => it.argument === "fields" || isOwn(it.field)),
  };
}

export function linkIssues(page: Listed, { links }: Relations): SchemaIssue[] {
  return links.flatMap(({ field, from, read: { type } }) => {
    if (from !== links[0]?.from)
      return { path: ["type"], message: `needed, because several types have "${field}"` };
    if (page.resources.has(type) || sourcesOf(page, type).length > 0) return [];
    return {
      message: `"${field}" refers to the type "${type}", which this page does not expose. Use "${field}" itself, which is an id`,
    };
  });
}

/**
 * Adds the related columns that `query` needs. Only the records that it could match or show are
 * followed, and `notFound` counts those whose reference leads nowhere.
 */
export async function withRelated(
  page: Listed,
  records: Dataset,
  { links, own, isOnlyShown }: Relations,
  query: Query,
  most: number,
  signal: AbortSignal,
): Promise<Joined> {
  if (links.length === 0) return records;
  const positions = isOnlyShown
    ? evaluate(records, { ...query, fields: [] }, most).positions
    : findMatches(records, { ...query, where: own.where ?? [], any: [] });
  const columns = new Map<string, Column>();
  const joined: Joined = {
    ...records,
    column: (name) => columns.get(name) ?? records.column(name),
    lost: new Set(),
  };

  async function follow({ field, read }: Link): Promise<void> {
    const referenceAt = records.column(field);
    function idsAt(position: number): string[] {
      const ids = [referenceAt(position)].flat().filter((id) => id !== null && id !== "");
      if (ids.some((id) => typeof id === "object"))
        throw refusal(field, "it holds an object, and not an id");
      return ids.map(String);
    }
    // A masked id is not followed, since the record that it leads to would give it away.
    const wanted = [...new Set(positions.flatMap(idsAt))].filter((id) => !id.includes(MASK));
    const related = await load(page, read, wanted, signal).catch((thrown: unknown) => {
      throw thrown instanceof CodedError ? refusal(field, thrown.message) : thrown;
    });
    const found = findMatches(related, { ids: wanted });
    const index = new Map(found.map((at) => [related.column("id")(at), at]));
    if (related.partial && index.size < wanted.length)
      throw refusal(
        field,
        `the page has not loaded ${wanted.length - index.size} of the records that it refers to, so their fields are not known`,
      );

    const lost = positions.filter((it) => idsAt(it).some((id) => !index.has(id)));
    if (lost.length > 0) joined.notFound = { ...joined.notFound, [field]: lost.length };
    for (const position of lost) joined.lost?.add(position);
    for (const name of read.fields ?? []) {
      const cellAt = related.column(name);
      columns.set(`${field}.${name}`, (position) => {
        const reference = referenceAt(position);
        const cellOf = (id: Json): Json => {
          const at = index.get(`${id as string}`);
          return at === undefined ? null : cellAt(at);
        };
        return Array.isArray(reference) ? reference.map(cellOf) : cellOf(reference);
      });
    }
  }

  await Promise.all(links.map(follow));
  return joined;
}

/** The related records, with the read's fields checked against them. A resource is asked by id. */
async function load(
  page: Listed,
  read: Link["read"],
  ids: string[],
  signal: AbortSignal,
): Promise<Dataset> {
  const { secrets } = page;
  const resource = page.resources.get(read.type);
  if (resource) {
    const reading = { resource, secrets, signal };
    const fetched = [...(await getRows(resource, ids, signal)).values()];
    refuseWrongFields(reading, read, fetched);
    return asDataset(
      reading,
      fetched.map(({ row }) => row),
    );
  }
  const sources = sourcesOf(page, read.type);
  const issues = checkFields(read, sources, secrets);
  if (issues.length > 0) throw new CodedError("INVALID_PARAMS", describeIssues(issues));
  const slices = captureSlices(page);
  const records = datasetOf(
    mergeByType(sources.flatMap((it) => slices.get(it) ?? [])),
    {},
    secrets,
  );
  // The list may have unmounted since the arguments were checked.
  return sources.length > 0 ? records : { ...records, partial: { loaded: 0 } };
}

function refusal(field: string, cause: string): CodedError {
  return new CodedError("INVALID_PARAMS", `The reference "${field}": ${cause}`);
}

function nameBehind(reference: string, name: string): string | undefined {
  return name.startsWith(`${reference}.`) ? name.slice(reference.length + 1) : undefined;
}

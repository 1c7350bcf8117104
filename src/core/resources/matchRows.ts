// The rows that the `where` of a `many` call selects. They match as they do in `read_page`.
import { CodedError } from "../actions/codedError.js";
import type { RecordInfo } from "../actions/listing.types.js";
import { describeIssues } from "../args/parse.js";
import type { SchemaIssue } from "../args/schema.js";
import { checkFields } from "../query/checkFields.js";
import { datasetOf } from "../query/dataset.js";
import { findMatches } from "../query/filter.js";
import type { Condition, Dataset, Query, Scalar } from "../query/query.js";
import { linkIssues, relationsOf, withRelated } from "../query/related.js";
import { isPartOfResource, sourcesOf } from "../records/list.js";
import { mergeByType } from "../records/merge.js";
import { captureSlices } from "../records/slice.js";
import { typed } from "../records/source.js";
import type { Runtime } from "../runtime.js";
import { asDataset } from "./asDataset.js";
import { findCandidates, planSearch } from "./search.js";

export interface Matches {
  ids: string[];
  /** What a row must still meet when it runs. Its references must lead to records that matched. */
  where: Condition[];
}

/** All the matches. It throws if they cannot all be known. */
export async function findRows(
  runtime: Runtime,
  type: string | undefined,
  where: Condition[],
  signal: AbortSignal,
): Promise<Matches> {
  const query = { ...typed(type), where };
  const relations = relationsOf(runtime, query);
  refuse(linkIssues(runtime, relations));
  const candidates = await candidatesOf(runtime, relations.own, signal);
  const records = await withRelated(runtime, candidates, relations, query, 0, signal);
  const matches = findMatches(records, query);
  const links = relations.links.map(({ field }): Condition => {
    const ids = matches.flatMap(records.column(field)) as Scalar[];
    return { field, op: "in", value: [...new Set(ids)] };
  });
  // Nothing is known of a record that was not found, so it must not meet a `ne`.
  if (matches.some((position) => records.lost?.has(position)))
    throw refusal("some of the matches refer to a record that was not found");
  return {
    ids: matches.map(records.column("id")) as string[],
    where: [...(relations.own.where ?? []), ...links],
  };
}

async function candidatesOf(runtime: Runtime, query: Query, signal: AbortSignal): Promise<Dataset> {
  const { secrets } = runtime;
  const { type } = query;
  const resource = type === undefined ? undefined : runtime.resources.get(type);
  if (resource?.find) {
    const reading = { resource, secrets, signal };
    const { rows, partial } = await findCandidates(reading, await planSearch(reading, query));
    if (partial) throw refusal("the server did not give every match");
    return asDataset(reading, rows);
  }

  const sources = sourcesOf(runtime, type);
  refuse(checkFields(query, sources, secrets));
  const captured = captureSlices(runtime);
  const slices = sources.flatMap((source) => captured.get(source) ?? []);
  const records = datasetOf(mergeByType(slices), query, secrets);
  if (records.partial || sources.length === 0 || isPartOfResource(runtime.resources, type, slices))
    throw refusal("not all of the records are loaded, so the matches are not known");
  return records;
}

/** Those of `rows` that do not match. */
export function mismatches(
  { secrets }: Runtime,
  rows: RecordInfo[],
  where: Condition[],
): RecordInfo[] {
  const resource = { type: "", label: rows.some(({ label }) => label !== undefined) };
  const matches = new Set(findMatches(asDataset({ resource, secrets }, rows), { where }, true));
  return rows.filter((_, position) => !matches.has(position));
}

function refuse(issues: SchemaIssue[]): void {
  if (issues.length > 0) throw new CodedError("INVALID_PARAMS", describeIssues(issues));
}

function refusal(cause: string): CodedError {
  return new CodedError(
    "INVALID_PARAMS",
    `where: ${cause}. Narrow it, or name the rows in \`records\``,
  );
}

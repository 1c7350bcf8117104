import { CodedError } from "../actions/codedError.js";
import { describeIssues } from "../args/parse.js";
import type { SchemaIssue } from "../args/schema.js";
import { checkFields } from "../query/checkFields.js";
import { namedFields, type Query } from "../query/query.js";
import { findPage, type FoundPage } from "./findPages.js";
import { PAGE } from "./findRange.js";
import type { Fetched } from "./getRows.js";
import type { Reading, Resource } from "./resource.js";

const samples = new WeakMap<Resource, FoundPage>();

/**
 * The first page of all records, which shows what the fields are. The query is checked against it
 * first, so that `find` is never asked about a field that `fields` keeps from the agent.
 */
export async function checkedSample(
  reading: Reading,
  query: Query,
): Promise<FoundPage | undefined> {
  const { resource } = reading;
  const last = samples.get(resource);
  const known = last?.records[0]?.row.type === resource.type ? last : undefined;
  if (namedFields(query).length === 0) return known;
  if (known && issuesOf(reading, query, known.records).length === 0) return known;

  const everything = { query: undefined, where: [], sort: undefined };
  const page = await findPage(reading, { ...everything, offset: 0, limit: PAGE });
  const sample = { ...page, records: page.records.slice(0, PAGE) };
  samples.set(resource, sample);
  refuseWrongFields(reading, query, sample.records);
  return sample;
}

export function refuseWrongFields(reading: Reading, query: Query, records: Fetched[]): void {
  const issues = issuesOf(reading, query, records);
  if (issues.length > 0) throw new CodedError("INVALID_PARAMS", describeIssues(issues));
}

function issuesOf({ resource, secrets }: Reading, query: Query, records: Fetched[]): SchemaIssue[] {
  const items = (): unknown[] => records.map(({ item }) => item);
  return checkFields(query, [{ items, options: resource }], secrets);
}

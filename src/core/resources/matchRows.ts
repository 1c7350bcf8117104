// The rows that the `where` of a `many` call selects. They match as they do in `read_page`.
import { CodedError } from "../actions/codedError.js";
import type { RecordInfo } from "../actions/listing.types.js";
import { describeIssues } from "../args/parse.js";
import { checkFields } from "../query/checkFields.js";
import { datasetOf } from "../query/dataset.js";
import { findMatches } from "../query/filter.js";
import type { Condition, Dataset } from "../query/query.js";
import { sourcesOf } from "../records/list.js";
import { mergeByType } from "../records/merge.js";
import { captureSlices } from "../records/slice.js";
import type { Runtime } from "../runtime.js";
import { asDataset, withoutMaskedMatches } from "./asDataset.js";
import { checkedSample } from "./sample.js";
import { scan } from "./scan.js";
import { toSearch } from "./toSearch.js";

/** The ids of all the matches. It throws if they cannot all be known. */
export async function matchingIds(
  runtime: Runtime,
  type: string | undefined,
  where: Condition[],
  signal: AbortSignal,
): Promise<string[]> {
  const { secrets } = runtime;
  const query = { where };
  const resource = type === undefined ? undefined : runtime.resources.get(type);
  if (resource?.find) {
    const reading = { resource, secrets, signal };
    const sample = await checkedSample(reading, query);
    const { search } = toSearch(resource, query, sample?.records ?? []);
    const { rows, partial } = await scan(reading, search);
    if (partial) throw refusal("the server did not give every match");
    return idsIn(asDataset(reading, withoutMaskedMatches(reading, rows, query)), where);
  }

  const sources = sourcesOf(runtime, type);
  const issues = checkFields(query, sources, secrets);
  if (issues.length > 0) throw new CodedError("INVALID_PARAMS", describeIssues(issues));
  const slices = captureSlices(runtime);
  const lists = mergeByType(sources.flatMap((source) => slices.get(source) ?? []));
  const records = datasetOf(lists, query, secrets);
  if (records.partial || sources.length === 0)
    throw refusal("not all of the records are loaded, so the matches are not known");
  return idsIn(records, where);
}

/** Those of `rows` that do not match. */
export function mismatches(
  { secrets }: Runtime,
  rows: RecordInfo[],
  where: Condition[],
): RecordInfo[] {
  const resource = { type: "", label: rows.some(({ label }) => label !== undefined) };
  const matches = new Set(findMatches(asDataset({ resource, secrets }, rows), { where }));
  return rows.filter((_, position) => !matches.has(position));
}

function idsIn(records: Dataset, where: Condition[]): string[] {
  return findMatches(records, { where }).map(records.column("id")) as string[];
}

function refusal(cause: string): CodedError {
  return new CodedError(
    "INVALID_PARAMS",
    `where: ${cause}. Narrow it, or name the rows in \`records\``,
  );
}

import { CodedError } from "../actions/codedError.js";
import { describeIssues } from "../args/parse.js";
import { checkFields } from "../query/checkFields.js";
import type { Query } from "../query/query.js";
import type { Fetched } from "./items.js";
import type { Reading } from "./resource.js";

/** Checks a query against some of the records, which show what the fields are. */
export function refuseWrongFields(
  { resource, secrets }: Reading,
  query: Query,
  records: Fetched[],
): void {
  const items = (): unknown[] => records.map(({ item }) => item);
  const issues = checkFields(query, [{ items, options: resource }], secrets);
  if (issues.length > 0) throw new CodedError("INVALID_PARAMS", describeIssues(issues));
}

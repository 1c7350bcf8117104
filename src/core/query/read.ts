import type { JsonObject } from "../../../machines/json.js";
import type { Args } from "../actions/declaration.js";
import type { Listed } from "../actions/listing.js";
import { readPage } from "../actions/readPage.js";
import type { SchemaIssue, SchemaResult } from "../args/schema.js";
import { sourcesOf } from "../records/list.js";
import { mergeByType } from "../records/merge.js";
import { readResource } from "../resources/readResource.js";
import type { Resource } from "../resources/resource.js";
import { checkFields } from "./checkFields.js";
import { datasetOf } from "./dataset.js";
import { evaluate } from "./evaluate.js";
import { parseQuery } from "./parse.js";
import { asksForTable, type Query } from "./query.js";
import { mostRows, toTable } from "./table.js";

export function validateRead(page: Listed, args: Args): SchemaResult<Query> {
  const parsed = parseQuery(args);
  // Fields on the server are checked in `read`, because no request is made before policy allows it.
  if (parsed.issues || resourceFor(page, parsed.value)) return parsed;

  const query = parsed.value;
  if (!asksForTable(query)) return parsed;
  const sources = sourcesOf(page, query.type);
  const needsSources = query.type !== undefined || page.resources.size > 0;
  if (needsSources && sources.length === 0) return { issues: [nothingToRead(page, query)] };
  const issues = checkFields(query, sources, page.secrets);
  if (issues.length === 0) return parsed;
  const advice = query.type === undefined && page.resources.size > 0 ? [missingType(page)] : [];
  return { issues: [...issues, ...advice] };
}

export function read(
  page: Listed,
  query: Query,
  limit: number,
  signal: AbortSignal,
): JsonObject | Promise<JsonObject> {
  const resource = resourceFor(page, query);
  if (resource) return readResource({ resource, secrets: page.secrets, signal }, query, limit);

  // The call took its snapshot just before `run`, and another would cost as much as the query.
  const slices = sourcesOf(page, query.type).flatMap(({ last }) => last ?? []);
  if (!asksForTable(query)) return readPage(page, query, limit, slices);
  const records = datasetOf(mergeByType(slices), query, page.secrets);
  if (query.type === undefined && page.resources.size > 0)
    records.partial = { loaded: records.size };
  return toTable(evaluate(records, query, mostRows(limit)), query, limit);
}

/** The resource that can answer the query. A table needs no `type` if the page has only one. */
function resourceFor(page: Listed, query: Query): Resource | undefined {
  const types = typesOf(page);
  const type = query.type ?? (asksForTable(query) && types.length === 1 ? types[0] : undefined);
  const resource = type === undefined ? undefined : page.resources.get(type);
  return resource?.find || query.ids ? resource : undefined;
}

function typesOf({ records, resources }: Listed): (string | undefined)[] {
  return [...new Set([...[...records].map(({ options }) => options.type), ...resources.keys()])];
}

function nothingToRead(page: Listed, { type }: Query): SchemaIssue {
  if (type === undefined) return missingType(page);
  if (page.resources.has(type)) {
    return { path: ["ids"], message: "expected a list, because this type can only be read by id" };
  }
  const types = typesOf(page).filter((it) => it !== undefined);
  const advice = types.length > 0 ? `The types are ${types.join(", ")}` : "Leave it out";
  return { path: ["type"], message: `the page has no records of this type. ${advice}` };
}

function missingType({ resources }: Listed): SchemaIssue {
  const types = [...resources.keys()].join(", ");
  return {
    path: ["type"],
    message: `needed to read records on the server. The types are ${types}`,
  };
}

import type { JsonObject } from "../../../machines/json.js";
import type { Access } from "../access/access.js";
import { CodedError } from "../actions/codedError.js";
import type { Args } from "../actions/declaration.js";
import type { Listed } from "../actions/listing.js";
import { readablePart, readPage } from "../actions/readPage.js";
import { describeIssues } from "../args/parse.js";
import type { SchemaIssue, SchemaResult } from "../args/schema.js";
import { isPartOfResource, sourcesOf, typesOf } from "../records/list.js";
import { mergeByType } from "../records/merge.js";
import type { RecordSource } from "../records/source.js";
import { readResource, untilAborted } from "../resources/readResource.js";
import type { Resource } from "../resources/resource.js";
import { checkFields } from "./checkFields.js";
import { datasetOf } from "./dataset.js";
import { evaluate } from "./evaluate.js";
import { countMasked } from "./filter.js";
import { parseQuery } from "./parse.js";
import { asksForTable, type Dataset, type Query } from "./query.js";
import { linkIssues, type Relations, relationsOf, withRelated } from "./related.js";
import { mostRows, toTable } from "./table.js";

export function validateRead(page: Listed, args: Args): SchemaResult<Query> {
  const parsed = parseQuery(args);
  if (parsed.issues || !asksForTable(parsed.value)) return parsed;
  const query = parsed.value;
  const relations = relationsOf(page, query);
  const wrongLinks = linkIssues(page, relations);
  if (wrongLinks.length > 0) return { issues: wrongLinks };
  // A query that follows a reference is about the type that has it.
  const from = relations.links[0]?.from;
  if (from !== undefined) query.type = from;
  // Fields on the server are checked in `read`, because no request is made before policy allows it.
  if (resourceFor(page, query)) return parsed;

  const sources = sourcesFor(page, query, relations);
  const needsSources = query.type !== undefined || query.onScreen || page.resources.size > 0;
  if (needsSources && sources.length === 0) return { issues: [nothingToRead(page, query)] };
  const issues = checkFields(relations.own, sources, page.secrets);
  if (issues.length === 0) return parsed;
  const isOpen = query.type === undefined && !query.onScreen && page.resources.size > 0;
  return { issues: isOpen ? [...issues, missingType(page)] : issues };
}

/** By the query, since that is all that `run` gets of its call. */
const restrictions = new WeakMap<Query, Access | undefined>();

/** Has a query with no type leave out what its caller may not read. */
export function restrictRead(query: Query, access: Access | undefined): void {
  restrictions.set(query, access);
}

export function read(
  page: Listed,
  query: Query,
  limit: number,
  signal: AbortSignal,
): JsonObject | Promise<JsonObject> {
  const access = restrictions.get(query);
  if (!access) return answerFrom(page, query, limit, signal);
  if (!asksForTable(query)) return readPage(page, query, limit, access);
  // The query may name fields that only a withheld type has.
  const readable = readablePart(page, access);
  const { issues } = validateRead(readable, query);
  if (issues) throw new CodedError("INVALID_PARAMS", describeIssues(issues));
  const withheld = { withheld: access.note };
  const table = answerFrom(readable, query, limit - JSON.stringify(withheld).length, signal);
  return table instanceof Promise
    ? table.then((it) => ({ ...it, ...withheld }))
    : { ...table, ...withheld };
}

function answerFrom(
  page: Listed,
  query: Query,
  limit: number,
  signal: AbortSignal,
): JsonObject | Promise<JsonObject> {
  const resource = resourceFor(page, query);
  if (resource)
    return readResource(page, { resource, secrets: page.secrets, signal }, query, limit);

  // The call took its snapshot just before `run`, and another would cost as much as the query.
  const relations = relationsOf(page, query);
  const slices = sourcesFor(page, query, relations).flatMap(({ last }) => last ?? []);
  if (!asksForTable(query)) return readPage(page, query, limit, undefined, slices);

  const { type, onScreen } = query;
  // The list gives the order, although a detail pane may have been exposed before it.
  const longestFirst = [...slices].sort((a, b) => b.rows.length - a.rows.length);
  const lists = mergeByType(onScreen && slices[1] ? [...longestFirst, ...slices] : slices);
  const records = datasetOf(lists, relations.own, page.secrets);
  if (onScreen && slices.every(({ view }) => view !== null && view !== undefined))
    delete records.partial;
  else if (type === undefined && page.resources.size > 0)
    records.partial = { loaded: records.size };
  else if (isPartOfResource(page.resources, type, slices))
    records.partial ??= { loaded: records.size };
  if (page.secrets.vault) records.masked = countMasked(records, relations.own);

  const most = mostRows(limit);
  const answer = (all: Dataset): JsonObject => toTable(evaluate(all, query, most), query, limit);
  return relations.links.length > 0
    ? untilAborted(withRelated(page, records, relations, query, most, signal), signal).then(answer)
    : answer(records);
}

function sourcesFor(page: Listed, { type }: Query, { links: [link] }: Relations): RecordSource[] {
  return sourcesOf(page, type).filter(({ options }) => !link || options.type === link.from);
}

/** The resource that can answer the query. A table needs no `type` if the page has only one. */
function resourceFor(page: Listed, query: Query): Resource | undefined {
  const types = typesOf(page);
  const type = query.type ?? (asksForTable(query) && types.length === 1 ? types[0] : undefined);
  const resource = type === undefined ? undefined : page.resources.get(type);
  return !query.onScreen && (resource?.find || query.ids) ? resource : undefined;
}

function nothingToRead(page: Listed, { type, onScreen }: Query): SchemaIssue {
  if (onScreen && (type === undefined || page.resources.has(type))) {
    const message =
      "no such records are on the screen. Leave it out, or open a page that shows them";
    return { path: ["onScreen"], message };
  }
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

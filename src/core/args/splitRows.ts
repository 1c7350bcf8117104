// The arguments that name a row action's rows: `record`, or one of the three forms of a `many` action.
import type { Json, JsonObject } from "../../../machines/json.js";
import { type AnyAction, type Args, isRowAction } from "../actions/declaration.js";
import { isObject, sameJson } from "../json/compare.js";
import { toJson } from "../json/toJson.js";
import { parseQuery } from "../query/parse.js";
import type { Condition } from "../query/query.js";
import { isInexact } from "../records/keys.js";
import { rowIn } from "./rowIn.js";
import { propertiesOf, type SchemaIssue, schemaOfParams } from "./schema.js";
import { tidyArgs } from "./tidy.js";

export const MAX_MATCHES = 5_000;

const MAX_SUMMARIES = 5;

export type RowParam = "record" | "records" | "each" | "where" | "count";

export type Entry = JsonObject & { record: string };

interface Split {
  /** What the action's own schema is to parse. */
  own: JsonObject;
  /** `{ record }`, `{ records }` or `{ where, count }`. */
  rows?: JsonObject;
  each?: Entry[];
  issues: SchemaIssue[];
}

const LIST = { type: "array" };
const FORMS = { properties: { records: LIST, each: LIST, where: LIST, count: { type: "number" } } };

// An action may have a param of its own that is named `each` or `where`, so ours are known by identity.
const entries = new WeakMap<object, ReadonlyMap<string, Args>>();
const filters = new WeakSet<object>();

/** A form is not offered if a param has its name. Nor is it meant in `sent`, if that could be an extra key. */
export function rowParamsOf(action: AnyAction, sent: JsonObject = {}): RowParam[] {
  if (!action.many) return isRowAction(action) ? ["record"] : [];
  const schema = schemaOfParams(action.params);
  if (schema.additionalProperties && !isUnused(sent.records)) return ["records"];
  const forms: RowParam[][] = [["records"], ["each"], ["where", "count"]];
  return forms.filter((names) => !names.some((name) => name in propertiesOf(schema))).flat();
}

/** Takes the arguments that name a row action's row or rows apart from the action's own. */
export function splitRows(action: AnyAction, sent: JsonObject): Split {
  const names: string[] = rowParamsOf(action, sent);
  if (names.length === 0) return { own: sent, issues: [] };
  const own = { ...sent };
  for (const name of names) delete own[name];
  const refused = (path: (string | number)[], message: string): Split => ({
    own,
    issues: [{ path, message }],
  });
  if (!action.many) {
    const record = rowIn(sent);
    if (record === undefined) return refused(["record"], whyNoId(sent.record));
    return { own, rows: { record }, issues: [] };
  }

  const given = tidyArgs(Object.fromEntries(names.map((it) => [it, sent[it] ?? null])), FORMS);
  const forms = names.filter((name) => name !== "count");
  const [form, another] = forms.filter((name) => !isUnused(given[name]));
  if (!form || another) {
    const all = forms.includes("where") && Array.isArray(given.where) && !form;
    const advice = all ? '. To match every row, use { field: "id", op: "ne", value: "" }' : "";
    return refused(
      [],
      `Name the rows with exactly one list that is not empty: ${forms.join(" or ")}${advice}`,
    );
  }
  const { [form]: list, count } = given;
  if (!Array.isArray(list)) return refused([form], "expected a list");

  if (form === "where") {
    const parsed = parseQuery({ where: list });
    if (parsed.issues) return { own, issues: [...parsed.issues] };
    if (!Number.isInteger(count))
      return refused(
        ["count"],
        "expected the number of matches, which read_page gives as `matched`",
      );
    const where = parsed.value.where as Condition[];
    filters.add(where);
    return { own, rows: { where, count: count as number }, issues: [] };
  }
  if (count) return refused(["count"], "this goes only with `where`. Leave it out");

  const isEach = form === "each";
  const named = list.map(
    (it) => (isEach ? (isObject(it) ? it : {}) : { record: it }) as JsonObject,
  );
  const ids = new Set<string>();
  for (const [index, entry] of named.entries()) {
    const id = rowIn(entry);
    const path = isEach ? [form, index, "record"] : [form];
    if (id === undefined) return refused(path, whyNoId(entry.record));
    if (isEach && ids.has(id)) return refused(path, `"${id}" has an earlier entry. Join the two`);
    ids.add(id);
  }
  if (!isEach) return { own, rows: { records: [...ids] }, issues: [] };
  return { own, each: named.map((it) => ({ ...it, record: rowIn(it) as string })), issues: [] };
}

/** Gives the list that stands for `each` in parsed arguments the arguments of its rows. */
export function withRowArgs(each: JsonObject[], rows: Args[]): JsonObject[] {
  entries.set(each, new Map(rows.map((args) => [args.record as string, args])));
  return each;
}

/** What one row's callbacks get, given the parsed arguments of a call of many rows. */
export function rowArgs(args: Args, record: string): Args {
  return { ...(entries.get(args.each as object)?.get(record) ?? sharedArgs(args)), record };
}

export function filterIn({ where }: Args): Condition[] | undefined {
  return filters.has(where as object) ? (where as Condition[]) : undefined;
}

/**
 * What `summary` gets: the params and `records`, once for each set of params that some rows share.
 * It is empty if there are too many sets to read.
 */
export function summaryArgs(args: Args, matches: readonly string[]): Args[] {
  const records = (args.records ?? [...matches]) as string[];
  if (!entries.has(args.each as object)) return [{ ...sharedArgs(args), records }];
  const groups: { params: Args; ids: string[] }[] = [];
  for (const id of records) {
    const { record: _record, ...params } = rowArgs(args, id);
    // A transform may have made a Date, whose value only its JSON shows.
    const group = groups.find((it) =>
      sameJson(toJson(it.params, Infinity).json, toJson(params, Infinity).json),
    );
    if (group) group.ids.push(id);
    else if (groups.push({ params, ids: [id] }) > MAX_SUMMARIES) return [];
  }
  return groups.map(({ params, ids }) => ({ ...params, records: ids }));
}

function sharedArgs({ records: _records, ...shared }: Args): Args {
  if (!filterIn(shared)) return shared;
  const { where: _where, count: _count, ...params } = shared;
  return params;
}

/** Some models fill in every argument, also those that they do not use. */
function isUnused(list: Json | undefined): boolean {
  return (list ?? "") === "" || sameJson(list, []);
}

function whyNoId(given: Json | undefined): string {
  return isInexact(given)
    ? "this id is too large for a number, and may have been rounded. Send it as a string"
    : "expected a record's id";
}

// `show_list`, which opens a list with a filter and an order.
import type { QueryClient } from "@tanstack/react-query";
import type { Store } from "ra-core";
import {
  type AnyAction,
  type Args,
  CodedError,
  type Condition,
  type Host,
  read,
  sameJson,
  unknownKeyProblem,
  validateRead,
  WHERE,
} from "../core/host.js";
import type { CheckResult, ParamsSchema } from "../core/index.js";
import { builtIn } from "../dom/builtIn.js";
import { hasUnsavedForm, UNSAVED } from "../dom/pages/openPage.js";
import { giveUpEdits } from "../dom/unsaved/atRisk.js";
import { readAccess } from "./access.js";
import { filtersFor, isListed } from "./filters.js";
import { COMMON_OPERATORS } from "./findRecords.js";
import { type Filter, listAll, listPage, toSort } from "./listRecords.js";
import { placeOf, rendered, shownOf } from "./screen.js";
import { rethrowIfFinal, type Table } from "./Table.js";

export const SHOW_LIST = "show_list";

// The rows that are checked against the conditions, beside their number.
const SAMPLE = 20;

interface Wanted {
  type: string;
  where?: Condition[];
  query?: string;
  sort?: string;
  page?: number;
}

export interface Lists {
  host: Host;
  client: QueryClient;
  store: Store;
  /** By the path of their list. */
  tables: ReadonlyMap<string, Table>;
  /** The resources whose list the person may open. */
  names: readonly string[];
  pathname: string;
  search: string;
  navigate: (path: string) => unknown;
  unsavedSummary: string | undefined;
}

interface Attempt {
  path: string;
  filter: Filter;
  /** The path and query before the navigation. */
  from: string;
  movedAt?: number;
}

const attempts = new WeakMap<object, Attempt>();

export function showList(lists: Lists): AnyAction {
  const { host, names, unsavedSummary = UNSAVED } = lists;
  return {
    ...builtIn({ name: "showList", leavesPage: true, unsavedSummary: lists.unsavedSummary }),
    id: SHOW_LIST,
    desc: "Show the person a list on their screen, filtered and sorted. It replaces the list's filter. To answer a question, use read_page instead.",
    kind: "read",
    params: paramsFor(lists),
    available: () => names.length > 0 || "The person may open no list",
    get confirm() {
      return hasUnsavedForm(host) && "always";
    },
    summary: ({ type }) => (hasUnsavedForm(host) ? unsavedSummary : `Show ${String(type)}`),
    run: (args, { signal }) => open(lists, args as unknown as Wanted, signal),
    expect: {
      desc: "The list shows that filter and order",
      check({ args }) {
        const verdict = judge(lists, args as unknown as Wanted);
        return verdict === true ? rendered(host).then(() => true) : verdict;
      },
      timeout: host.page.timeouts.run,
    },
  };
}

function paramsFor({ host, names }: Lists): ParamsSchema<Args> {
  const properties = {
    type: { type: "string", ...(names.length > 0 && { enum: [...names] }) },
    where: { ...WHERE, description: "As in read_page. Leave it out to show all" },
    query: { type: "string", description: "Text to search for" },
    sort: { type: "string", description: 'A field, or "-field" for descending' },
    page: { type: "integer", minimum: 1 },
  };
  const schema = { type: "object", properties, required: ["type"] };

  function validate(input: unknown): ReturnType<ParamsSchema<Args>["~standard"]["validate"]> {
    const { page, ...query } = input as Args;
    const message =
      unknownKeyProblem(input, Object.keys(properties)) ??
      (names.includes(query.type as string) ? undefined : `type: expected ${names.join(" or ")}`) ??
      (Number.isInteger(page ?? 1) && Number(page ?? 1) > 0
        ? undefined
        : "page: expected 1 or more");
    if (message) return { issues: [{ message }] };
    const parsed = validateRead(host.page, query);
    return parsed.issues ? parsed : { value: { ...parsed.value, page: page ?? 1 } };
  }
  return { "~standard": { jsonSchema: { input: () => schema }, validate } };
}

async function open(lists: Lists, wanted: Wanted, signal: AbortSignal): Promise<object> {
  const { host, tables, store } = lists;
  const { type, where = [], sort, page } = wanted;
  const [path, table] = [...tables].find(([, { name }]) => name === type) as [string, Table];
  const named = [...where.map(({ field }) => field), ...(sort ? [toSort(sort).field] : [])];
  const wrong = named.find((field) => !isListed(table.options, field));
  if (wrong !== undefined) {
    const fields = ["id", ...table.options.fields].join(", ");
    throw new CodedError("INVALID_PARAMS", `The list has no field "${wrong}". Use ${fields}`);
  }

  const { filter, matched } = await workingFilter(host, table, wanted, signal);
  if (sort && (await ignoresOrder(table, filter, sort, signal)))
    throw new CodedError("INVALID_PARAMS", "sort: the app's server cannot sort the list that way");
  signal.throwIfAborted();

  const { field, order } = sort ? toSort(sort) : { field: undefined, order: undefined };
  const { perPage } = store.getItem<{ perPage?: number }>(`${type}.listParams`) ?? {};
  const displayedFilters = Object.fromEntries(Object.keys(filter).map((key) => [key, true]));
  const search = Object.entries({ filter, displayedFilters, sort: field, order, page, perPage })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)]);
  attempts.set(wanted, { path, filter, from: lists.pathname + lists.search });
  if (hasUnsavedForm(host)) giveUpEdits();
  await lists.navigate(`${path}?${String(new URLSearchParams(search))}`);
  return matched;
}

/** The spelling of the filter for which the provider gives the records that `read_page` finds. */
async function workingFilter(
  { page }: Host,
  table: Table,
  { type, where = [], query }: Wanted,
  signal: AbortSignal,
): Promise<{ filter: Filter; matched: object }> {
  if (where.length === 0 && !query) return { filter: {}, matched: {} };
  const ask = async (more: object): Promise<Answer> =>
    (await read(page, { type, where, ...more }, page.limits.data, signal)) as unknown as Answer;
  const fields = [...new Set(where.map(({ field }) => field))];
  const truth = await ask({ ...(query && { query }), fields, limit: 1 });

  // `read_page` forgives "7" for 7 and "Paid" for "paid", and a server may not.
  const exact = where.map((condition) => {
    const cell = truth.rows[0]?.[truth.columns.indexOf(condition.field)];
    const isSame =
      `${cell as string}`.toLowerCase() === `${condition.value as string}`.toLowerCase();
    return condition.op === "eq" && isSame && typeof cell !== "object"
      ? ({ ...condition, value: cell } as Condition)
      : condition;
  });
  const { readable } = await readAccess(table.app.auth, table.name);

  async function works(filter: Filter): Promise<boolean> {
    const first = await listPage(table, { filter, page: 1, perPage: SAMPLE }, signal);
    const isCounted = first.total !== undefined && !readable;
    const { items } =
      isCounted || !first.hasMore ? first : await listAll(table, { filter }, signal);
    const records = (await readable?.(items)) ?? items;
    const count = isCounted ? Number(first.total) : records.length;
    if (truth.partial ? count < truth.matched : count !== truth.matched) return false;
    const ids = records.slice(0, SAMPLE).map(({ id }) => String(id));
    return ids.length === 0 || (await ask({ ids, limit: 0 })).matched === ids.length;
  }

  for (const filter of filtersFor(exact, query)) {
    if (await works(filter).catch((thrown: unknown) => rethrowIfFinal(thrown, signal)))
      return { filter, matched: truth.partial ? {} : { matched: truth.matched } };
  }
  const cause =
    "The app's server does not filter its list rightly that way, so the screen was left as it is";
  const rare = where.find(({ op }) => !COMMON_OPERATORS.some((common) => common === op));
  // With only the commonest operators, there is nothing to correct in the arguments.
  throw rare
    ? new CodedError("INVALID_PARAMS", `${cause}. Answer from read_page, or do without ${rare.op}`)
    : new Error(`${cause}. Answer from read_page instead`);
}

interface Answer {
  matched: number;
  columns: string[];
  rows: unknown[][];
  partial?: object;
}

/** A server that ignores the order gives the same rows in both directions. */
async function ignoresOrder(
  table: Table,
  filter: Filter,
  sort: string,
  signal: AbortSignal,
): Promise<boolean> {
  const { field } = toSort(sort);
  const valuesBy = async (order: string): Promise<unknown[]> => {
    const { items } = await listPage(
      table,
      { filter, sort: order, page: 1, perPage: SAMPLE },
      signal,
    );
    return items.map((record) => String(record[field]));
  };
  const [up, down] = await Promise.all([valuesBy(field), valuesBy(`-${field}`)]);
  return new Set(up).size > 1 && sameJson(up, down);
}

function judge({ host, client, pathname, search }: Lists, wanted: Wanted): CheckResult {
  const attempt = attempts.get(wanted);
  if (!attempt) return false;
  const place = placeOf(pathname, attempt.path);
  const shown = place.isOnList ? shownOf(client, wanted.type, place) : undefined;
  const { filter = {}, sort, pagination } = shown?.list ?? {};
  const isAsAsked =
    Object.entries(attempt.filter).every(([key, value]) => sameJson(filter[key], value)) &&
    (!wanted.sort || sameJson(sort, toSort(wanted.sort))) &&
    pagination?.page === wanted.page;

  if (shown && isAsAsked) {
    const { status, fetchStatus, error } = shown.query.state;
    if (fetchStatus !== "idle" || status === "pending") return "the list is still loading";
    return status === "success" || { fail: `the list did not load: ${String(error)}` };
  }
  const reason = place.isOnList
    ? shown
      ? "the list shows another filter, order or page. It may have fewer pages, or a fixed filter"
      : "no list is on the page"
    : `the app is on ${pathname}`;
  // The router navigates in a transition, and keeps the old page for as long as that takes.
  if (pathname + search !== attempt.from) attempt.movedAt ??= host.now();
  const isOverdue = host.now() - (attempt.movedAt ?? Infinity) > host.page.timeouts.expect;
  return isOverdue && (shown || !place.isOnList) && client.isFetching() === 0
    ? { fail: reason }
    : reason;
}

// What the screen shows of a resource. react-admin's views read their rows from the app's query
// client, so the queries that have a mounted observer hold those rows, in their order.
import { notifyManager, type Query, type QueryClient } from "@tanstack/react-query";
import type { RaRecord, SortPayload } from "ra-core";
import type { Host } from "../core/host.js";
import { decode } from "../dom/pages/paths.js";
import { committed } from "../dom/waiting.js";
import type { Filter } from "./listRecords.js";

export interface ListParams {
  filter?: Filter;
  sort?: SortPayload;
  pagination?: { page: number; perPage: number };
  /** For the related records on another record's page, the field that points to that record. */
  target?: string;
  id?: unknown;
}

export interface Shown {
  /** `undefined` for the page of one record. */
  list: ListParams | undefined;
  query: Query;
}

/** Where the router is, as far as one resource is concerned. */
export interface Place {
  isOnList: boolean;
  /** The id in the path of the resource's edit or show page. */
  openId: string | undefined;
}

export function placeOf(pathname: string, listPath: string): Place {
  const isInside = `${pathname}/`.startsWith(`${listPath}/`);
  const segment = isInside ? pathname.slice(listPath.length).split("/")[1] : undefined;
  const openId = segment && segment !== "create" ? decode(segment) : undefined;
  return { isOnList: isInside && !segment, openId };
}

/** It gives nothing where two lists could be the one that the person means. */
export function shownOf(client: QueryClient, resource: string, place: Place): Shown | undefined {
  const observed = client
    .getQueryCache()
    .findAll({ queryKey: [resource] })
    .filter((query) => query.getObserversCount() > 0);
  const calling = (...methods: string[]): Query[] =>
    observed.filter(({ queryKey }) => methods.includes(queryKey[1] as string));

  // A count asks for one row, and shows none.
  const hasRows = (query: Query): boolean => paramsOf(query).pagination?.perPage !== 1;
  const lists = calling("getList", "getInfiniteList");
  // An input that picks several records lists its choices as a list does, and also calls `getMany`.
  const mayBeChoices = !place.isOnList && calling("getMany").length > 0;
  const [query, another] =
    [
      mayBeChoices ? [] : lists.filter(isOfListController),
      place.isOnList ? lists.filter(hasRows) : [],
      calling("getOne")
        .filter((it) => paramsOf(it).id === place.openId)
        .slice(0, 1),
      calling("getManyReference").filter(hasRows),
    ].find((candidates) => candidates.length > 0) ?? [];
  if (!query || another) return undefined;
  return { list: query.queryKey[1] === "getOne" ? undefined : paramsOf(query), query };
}

/** Unlike a sidebar's figures or a select's choices, a list keeps its last rows while it loads and never retries. */
function isOfListController({ observers }: Query): boolean {
  return observers.some(({ options }) => options.retry === false && options.placeholderData);
}

function paramsOf({ queryKey }: Query): ListParams {
  return Object(queryKey[2]) as ListParams;
}

/** The records in a query's data, whichever of react-admin's hooks it belongs to. */
export function recordsIn(data: unknown): RaRecord[] {
  if (Array.isArray(data)) return data as RaRecord[];
  const { id, pages, data: records } = Object(data) as Partial<RaRecord>;
  if (id !== undefined) return [data as RaRecord];
  return Array.isArray(pages) ? pages.flatMap(recordsIn) : Array.isArray(records) ? records : [];
}

export function totalIn(data: unknown): number | undefined {
  const { total, pages } = Object(data) as { total?: number; pages?: unknown[] };
  return Number.isInteger(total) ? total : pages && totalIn(pages[0]);
}

/** The query client tells components of new data a moment after it has stored it. */
export async function rendered({
  page: {
    uis: [ui],
  },
}: Host): Promise<void> {
  await new Promise<void>((resolve) => notifyManager.schedule(resolve));
  await committed(ui);
}

import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import type {
  Conditions,
  LedgerView,
  Listing,
  Order,
  OrdersView,
  Refund,
  Role,
} from "../contract.ts";

export const POLL_INTERVAL = 1_000;

/** The server answered, and said no. After any other error, the outcome is unknown. */
export class ApiError extends Error {}

export async function api<Result>(
  path: string,
  { json, ...init }: RequestInit & { json?: unknown } = {},
): Promise<Result> {
  const response = await fetch(`/api/${path}`, { ...init, body: JSON.stringify(json) });
  const body = await response.json();
  if (!response.ok) throw new ApiError(body.error);
  return body;
}

export const toParams = (view: LedgerView): URLSearchParams =>
  new URLSearchParams(Object.entries(view).map(([name, value]) => [name, String(value)]));

const listQuery =
  <Item, View extends LedgerView>(path: string) =>
  (view: View) =>
    queryOptions({
      queryKey: [path, view],
      queryFn: ({ signal }) =>
        api<Listing<Item, View>>(`${path}?${toParams(view).toString()}`, { signal }),
      placeholderData: keepPreviousData,
      // A pending refund may be from before a reload, so no reply will announce its end.
      refetchInterval: ({ state }) => !!state.data?.pending.length && POLL_INTERVAL,
      // An agent may be at work in a hidden tab.
      refetchIntervalInBackground: true,
    });

export const ordersQuery = listQuery<Order, OrdersView>("orders");
export const ledgerQuery = listQuery<Refund, LedgerView>("refunds");

export const roleQuery = queryOptions({ queryKey: ["role"], queryFn: () => api<Role>("role") });

export const networkQuery = queryOptions({
  queryKey: ["network"],
  queryFn: () => api<Conditions>("network"),
});

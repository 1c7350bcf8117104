// What the page and the API agree on. Money is in US cents.
import * as z from "zod";

export const PAGE_SIZE = 200;
export const MAX_SEARCH = 100;

export const Role = z.enum(["support", "viewer"]);
export type Role = z.infer<typeof Role>;

export const Status = z.enum(["paid", "shipped", "refunded"]);
export type Status = z.infer<typeof Status>;

export const Reason = z.enum(["requested", "damaged", "duplicate", "late"]);
export type Reason = z.infer<typeof Reason>;

export const LedgerView = z.object({
  search: z.string().max(MAX_SEARCH).default(""),
  page: z.coerce.number().int().min(1).default(1),
});
export type LedgerView = z.infer<typeof LedgerView>;

export const OrdersView = LedgerView.extend({
  status: z.enum(["all", ...Status.options]).default("all"),
});
export type OrdersView = z.infer<typeof OrdersView>;

export const RefundRequest = z.object({
  orders: z.array(z.string()).min(1).max(PAGE_SIZE),
  reason: Reason,
});
export type RefundRequest = z.infer<typeof RefundRequest>;

export const Conditions = z.object({
  latency: z.number().int().min(0).max(5_000),
  refunds: z.enum(["work", "reject", "stall", "lose-reply"]),
  lists: z.enum(["work", "fail"]),
});
export type Conditions = z.infer<typeof Conditions>;

export interface Order {
  id: string;
  customer: string;
  email: string;
  product: string;
  placedAt: string;
  cents: number;
  status: Status;
}

export interface Refund {
  id: string;
  order: string;
  customer: string;
  reason: Reason;
  paidAt: string;
  cents: number;
}

/** What became of the refund with a given Idempotency-Key. */
export interface RefundStatus {
  paid: Refund[] | null;
  isPending: boolean;
  /** Why its latest try was turned down. */
  refusal?: string | undefined;
}

/** A page of a list. It names its own view, which may not be the one asked for last. */
export interface Listing<Item, View> {
  view: View;
  items: Item[];
  total: number;
  /** The orders whose refunds the server has received and not yet paid or refused. */
  pending: string[];
}

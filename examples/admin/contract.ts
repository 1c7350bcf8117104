// What the page and the server agree on.
export const STATUSES = ["pending", "shipped", "delivered", "cancelled", "refunded"] as const;
export const MANAGER_CODE = "246810";

/** How the server answers writes. */
export const MODES = ["accepts", "rejects", "stalls"] as const;
export type Mode = (typeof MODES)[number];

export interface Customer {
  id: number;
  name: string;
  email: string;
  city: string;
}

export interface Order {
  id: number;
  date: string;
  customer_id: number;
  customer: string;
  status: (typeof STATUSES)[number];
  total: number;
  note: string;
}

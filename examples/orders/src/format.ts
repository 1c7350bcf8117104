import { language } from "../../language.ts";
import type { Order } from "../contract.ts";
import { copy } from "./copy.ts";

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium" });

export const money = (cents: number): string => dollars.format(cents / 100);
export const date = (iso: string): string => dates.format(new Date(iso));
export const count = (number: number): string => number.toLocaleString("en-US");

/** "3 orders, $240.00" */
export function tally(orders: Pick<Order, "cents">[]): string {
  const total = orders.reduce((sum, { cents }) => sum + cents, 0);
  return copy.tally(orders.length, money(total));
}

import { HttpError, type Identifier } from "react-admin";
import { copy } from "../copy.ts";
import { type Order, seedCustomers, seedOrders } from "./seed.ts";

const LATENCY = 300;
export const MANAGER_CODE = "246810";
export const MODES = ["accepts", "rejects", "stalls"] as const;
export type Mode = (typeof MODES)[number];

const customers = seedCustomers();
const stalled: (() => void)[] = [];

/** Stands in for a back end. It lives in the page, so a reload resets it. */
export const server = {
  tables: { orders: seedOrders(customers), customers },
  mode: "accepts" as Mode,
  /** How many requests of each kind it has had. */
  requests: {} as Record<string, number>,

  /** A stalled write is answered when the mode changes, in the new mode. */
  setMode(mode: Mode): void {
    server.mode = mode;
    if (mode !== "stalls") for (const resume of stalled.splice(0)) resume();
  },
};

/** Answers with a copy, after the latency. */
export async function read<Result>(kind: string, work: () => Result): Promise<Result> {
  server.requests[kind] = (server.requests[kind] ?? 0) + 1;
  await new Promise((resolve) => setTimeout(resolve, LATENCY));
  return structuredClone(work());
}

export async function write<Result>(kind: string, work: () => Result): Promise<Result> {
  await read(kind, () => {});
  if (server.mode === "stalls") await new Promise<void>((resume) => stalled.push(resume));
  if (server.mode === "rejects") throw new HttpError(copy.refusals.rejected, 503);
  return structuredClone(work());
}

export function updateOrder(id: Identifier, changes: Partial<Order>): Order {
  const order = findOrder(id);
  const { status = order.status, total = order.total, note = order.note } = changes;
  if (order.status === "refunded") refuse(copy.refusals.refunded);
  if (status === "refunded") refuse(copy.refusals.needsCode);
  if (order.status === "delivered" && status === "cancelled") {
    refuse(copy.refusals.delivered);
  }
  if (!(total > 0)) refuse(copy.refusals.total);
  if (note?.length > 200) refuse(copy.refusals.note);
  return Object.assign(order, { status, total, note: note ?? "" });
}

export function refundOrder(id: Identifier, code: string): Order {
  const order = findOrder(id);
  if (code !== MANAGER_CODE) refuse(copy.refusals.wrongCode);
  if (order.status === "refunded") refuse(copy.refusals.refundedAlready);
  return Object.assign(order, { status: "refunded" });
}

function findOrder(id: Identifier): Order {
  const order = server.tables.orders.find((it) => `${it.id}` === `${id}`);
  if (!order) throw new HttpError(copy.refusals.missing, 404);
  return order;
}

function refuse(message: string): never {
  throw new HttpError(message, 422);
}

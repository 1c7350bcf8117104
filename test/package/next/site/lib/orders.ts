export interface Order {
  id: string;
  customer: string;
  status: "paid" | "shipped" | "cancelled";
}

// Next.js may load a module once for pages and once for actions.
const server = globalThis as { orders?: Order[] };

const orders = (server.orders ??= [
  { id: "1", customer: "Ada", status: "paid" },
  { id: "2", customer: "Grace", status: "cancelled" },
]);

export async function listOrders() {
  return orders;
}

export async function markShipped(id: string) {
  const order = orders.find((it) => it.id === id && it.status === "paid");
  if (order) order.status = "shipped";
  return Boolean(order);
}

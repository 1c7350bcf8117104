import type { Order } from "../../contract.ts";
import { date, money } from "../format.ts";
import type { Column } from "../ui/VirtualTable.tsx";
import type { Selection } from "./useSelection.ts";

export const orderColumns = (unconfirmed: Set<string>): Column<Order>[] => [
  { key: "id", head: "Order", cell: ({ id }) => id },
  {
    key: "customer",
    head: "Customer",
    cell: ({ customer, email }) => (
      <>
        {customer} <small>{email}</small>
      </>
    ),
  },
  { key: "product", head: "Product", cell: ({ product }) => product },
  { key: "date", head: "Placed", cell: ({ placedAt }) => date(placedAt) },
  { key: "amount", head: "Total", cell: ({ cents }) => money(cents) },
  {
    key: "status",
    head: "Status",
    cell: ({ id, status }) => (
      <>
        <span className="badge" data-status={status}>
          {status}
        </span>
        {unconfirmed.has(id) && <span className="spinner" role="img" aria-label="Unconfirmed" />}
      </>
    ),
  },
];

export function selectColumn({ selectable, selected, select }: Selection): Column<Order> {
  const ids = selected.map(({ id }) => id);
  return {
    key: "select",
    head: (
      <input
        type="checkbox"
        aria-label="Select every order on this page"
        checked={ids.length > 0 && ids.length === selectable.length}
        onChange={({ target }) => select(target.checked ? selectable.map(({ id }) => id) : [])}
      />
    ),
    cell: ({ id, status }) => (
      <input
        type="checkbox"
        aria-label={`Select ${id}`}
        disabled={status === "refunded"}
        checked={ids.includes(id)}
        onChange={({ target }) =>
          select(target.checked ? [...ids, id] : ids.filter((other) => other !== id))
        }
      />
    ),
  };
}

export const refundColumn = (onRefund: (orders: Order[]) => void): Column<Order> => ({
  key: "action",
  head: "Action",
  cell: (order) =>
    order.status !== "refunded" && (
      <button aria-label={`Refund ${order.id}`} onClick={() => onRefund([order])}>
        Refund
      </button>
    ),
});

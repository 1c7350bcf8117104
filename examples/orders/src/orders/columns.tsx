import type { Order } from "../../contract.ts";
import { copy } from "../copy.ts";
import { date, money } from "../format.ts";
import type { Column } from "../ui/VirtualTable.tsx";
import type { Selection } from "./useSelection.ts";

export const orderColumns = (unconfirmed: Set<string>): Column<Order>[] => [
  { key: "id", head: copy.fields.order, cell: ({ id }) => id },
  {
    key: "customer",
    head: copy.fields.customer,
    cell: ({ customer, email }) => (
      <>
        {customer} <small>{email}</small>
      </>
    ),
  },
  { key: "product", head: copy.fields.product, cell: ({ product }) => product },
  { key: "date", head: copy.fields.placed, cell: ({ placedAt }) => date(placedAt) },
  { key: "amount", head: copy.fields.total, cell: ({ cents }) => money(cents) },
  {
    key: "status",
    head: copy.fields.status,
    cell: ({ id, status }) => (
      <>
        <span className="badge" data-status={status}>
          {copy.statuses[status]}
        </span>
        {unconfirmed.has(id) && (
          <span className="spinner" role="img" aria-label={copy.unconfirmed} />
        )}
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
        aria-label={copy.selectAll}
        checked={ids.length > 0 && ids.length === selectable.length}
        onChange={({ target }) => select(target.checked ? selectable.map(({ id }) => id) : [])}
      />
    ),
    cell: ({ id, status }) => (
      <input
        type="checkbox"
        aria-label={copy.select(id)}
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
  head: copy.fields.action,
  cell: (order) =>
    order.status !== "refunded" && (
      <button aria-label={copy.refund.of(order.id)} onClick={() => onRefund([order])}>
        {copy.refund.button}
      </button>
    ),
});

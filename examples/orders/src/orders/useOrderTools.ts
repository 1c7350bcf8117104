import { useAgentState, useAgentTool, useRecords } from "surehand/react";
import * as z from "zod";
import { type Listing, type Order, type OrdersView, PAGE_SIZE, Reason } from "../../contract.ts";
import { copy } from "../copy.ts";
import { money, tally } from "../format.ts";
import { useRefund, useWasPaid } from "./useRefund.ts";
import type { Selection } from "./useSelection.ts";

const params = z.object({ reason: Reason.default("requested") });

/** All that an agent can see of the orders, and do to them. */
export function useOrderTools(
  list: Listing<Order, OrdersView> | undefined,
  { selected, select }: Selection,
  unconfirmed: Set<string>,
): void {
  const refund = useRefund();
  const wasPaid = useWasPaid();
  const withId = (id: string): Order[] => list?.items.filter((order) => order.id === id) ?? [];
  const selectedIds = selected.map(({ id }) => id);

  function whyNotRefundable(id: string): string | undefined {
    const [order] = withId(id);
    if (!order) return `${id} is not loaded. Find it with search_orders`;
    if (unconfirmed.has(id)) return `A refund of ${id} is waiting for the server`;
    return order.status === "refunded" ? `${id} is already refunded` : undefined;
  }

  // The whole page of results, of which the table renders some twenty rows.
  const orders = useRecords(list?.items, {
    type: "order",
    view: list?.view,
    total: list?.total,
    label: ({ id, customer }) => `${id}, ${customer}`,
    fields: ({ customer, product, cents, status }) => ({
      customer,
      product,
      total: money(cents),
      status,
    }),
  });
  useAgentState("selection", selectedIds);

  useAgentTool({
    id: "refund_order",
    desc: copy.tools.refund,
    kind: "danger",
    forRecords: orders,
    params,
    available: ({ record }) => whyNotRefundable(record) ?? true,
    summary: ({ record }) => copy.refund.of(tally(withId(record))),
    run: ({ record, reason }) => ({ paid: refund({ orders: withId(record), reason }) }),
    expect: {
      desc: copy.tools.refunded,
      // Not `sets`, because the row may have left the screen by the time of a late answer.
      check: ({ args, record }) =>
        wasPaid(args.record) || record(args.record, orders)?.status === "refunded",
    },
    // This is what keeps the optimistic update from passing for a success.
    outcome: ({ data }) => data.paid,
  });

  useAgentTool({
    id: "select_orders",
    desc: copy.tools.select,
    params: z.object({ ids: z.array(z.string()).max(PAGE_SIZE) }),
    run({ ids }) {
      const problem = ids.map(whyNotRefundable).find(Boolean);
      if (problem) throw new Error(problem);
      select(ids);
    },
    expect: {
      desc: copy.tools.selected,
      check: ({ args }) =>
        selectedIds.length === new Set(args.ids).size &&
        args.ids.every((id) => selectedIds.includes(id)),
    },
  });

  useAgentTool({
    id: "refund_selected",
    desc: copy.tools.refundSelected,
    kind: "danger",
    params,
    available: () => selected.length > 0 || copy.tools.noneSelected,
    // With the ids, so that swapping an order for one of the same price also voids the approval.
    summary: () => copy.refund.of(`${tally(selected)}: ${selectedIds.join(", ")}`),
    run: ({ reason }) => ({ orders: selectedIds, paid: refund({ orders: selected, reason }) }),
    expect: {
      desc: copy.tools.allRefunded,
      check: ({ data, record }) =>
        data.orders.every((id) => wasPaid(id) || record(id, orders)?.status === "refunded"),
    },
    outcome: ({ data }) => data.paid,
  });
}

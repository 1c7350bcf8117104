import { useMutation, useMutationState, useQueryClient } from "@tanstack/react-query";
import type { Listing, Order, OrdersView, Reason, Refund } from "../../contract.ts";
import { copy } from "../copy.ts";
import { tally } from "../format.ts";
import { useNotify } from "../ui/Notices.tsx";
import { sendRefund } from "./sendRefund.ts";

export interface RefundOrder {
  orders: Order[];
  reason: Reason;
}

const mutationKey = ["refund"];
const orderLists = { queryKey: ["orders"] };
const ledgerLists = { queryKey: ["refunds"] };

/** The one way to refund, for a person and for an agent. It settles when the server has answered. */
export function useRefund(): (refund: RefundOrder) => Promise<Refund[]> {
  const queryClient = useQueryClient();
  const notify = useNotify();

  /** Whether the server still has a refund pending is for its next list to say. */
  function write(orders: Order[]): void {
    const byId = new Map(orders.map((order) => [order.id, order]));
    queryClient.setQueriesData<Listing<Order, OrdersView>>(
      orderLists,
      (list) =>
        list && {
          ...list,
          items: list.items.map((order) => byId.get(order.id) ?? order),
          pending: list.pending.filter((id) => !byId.has(id)),
        },
    );
  }
  const markRefunded = (orders: Order[]): void =>
    write(orders.map((order) => ({ ...order, status: "refunded" })));

  // A refetch under way would undo the update. A first load has nothing to fall back on.
  const cancelRefetches = (): Promise<void> =>
    queryClient.cancelQueries({ ...orderLists, predicate: ({ state }) => !!state.data });

  function showServerState(orders: Order[]): void {
    write(orders);
    void queryClient.invalidateQueries(orderLists);
    void queryClient.invalidateQueries(ledgerLists);
  }

  return useMutation({
    mutationKey,
    mutationFn: ({ orders, reason }: RefundOrder) =>
      sendRefund({ orders: orders.map(({ id }) => id), reason }, () => {
        showServerState(orders);
        notify({ tone: "bad", title: copy.refund.silent, text: copy.refund.mayBePaid });
      }),
    async onMutate({ orders }) {
      await cancelRefetches();
      markRefunded(orders);
    },
    async onSuccess(refunds, { orders }) {
      await cancelRefetches();
      markRefunded(orders);
      // Stale, but not fetched again now: the row stays in sight even under the "Paid" filter.
      void queryClient.invalidateQueries({ ...orderLists, refetchType: "none" });
      void queryClient.invalidateQueries(ledgerLists);
      notify({ tone: "good", title: copy.refund.paid, text: tally(refunds) });
    },
    onError(error, { orders }) {
      showServerState(orders);
      notify({ tone: "bad", title: copy.refund.failed, text: error.message });
    },
  }).mutateAsync;
}

/** Whether the server has confirmed a refund of an order. It can answer after the list has gone. */
export function useWasPaid(): (id: string) => boolean {
  const mutations = useQueryClient().getMutationCache();
  return (id) =>
    mutations
      .findAll({ mutationKey, status: "success" })
      .some(({ state }) => (state.data as Refund[]).some(({ order }) => order === id));
}

/** The orders whose refunds have no answer yet, whether this page or another sent them. */
export function useUnconfirmed(list: Listing<Order, OrdersView> | undefined): Set<string> {
  const pending = useMutationState({
    filters: { mutationKey, status: "pending" },
    select: ({ state }) => (state.variables as RefundOrder).orders.map(({ id }) => id),
  });
  return new Set([...pending.flat(), ...(list?.pending ?? [])]);
}

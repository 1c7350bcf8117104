import { useMutation, useMutationState, useQueryClient } from "@tanstack/react-query";
import type { Listing, Order, OrdersView, Reason, Refund } from "../../contract.ts";
import { api, ApiError } from "../api.ts";
import { tally } from "../format.ts";
import { useNotify } from "../ui/Notices.tsx";

export const REFUND_TIMEOUT = 8_000;

export interface RefundOrder {
  orders: Order[];
  reason: Reason;
  signal: AbortSignal;
}

const mutationKey = ["refund"];
const orderLists = { queryKey: ["orders"] };

/** The one way to refund, for a person and for an agent. It settles when the server has answered. */
export function useRefund(): (refund: RefundOrder) => Promise<Refund[]> {
  const queryClient = useQueryClient();
  const notify = useNotify();

  function write(orders: Order[]): void {
    const byId = new Map(orders.map((order) => [order.id, order]));
    queryClient.setQueriesData<Listing<Order, OrdersView>>(
      orderLists,
      (list) => list && { ...list, items: list.items.map((order) => byId.get(order.id) ?? order) },
    );
  }
  const markRefunded = (orders: Order[]): void =>
    write(orders.map((order) => ({ ...order, status: "refunded" })));

  return useMutation({
    mutationKey,
    mutationFn({ orders, reason, signal }: RefundOrder) {
      const ids = orders.map(({ id }) => id).toSorted();
      return api<Refund[]>("refunds", {
        method: "POST",
        // Made from the operation, so that a retry carries the same key.
        headers: { "Idempotency-Key": `refund-${ids.join("+")}` },
        json: { orders: ids, reason },
        signal,
      });
    },
    async onMutate({ orders }) {
      // A refetch under way would undo the update. A first load has nothing to fall back on.
      await queryClient.cancelQueries({ ...orderLists, predicate: ({ state }) => !!state.data });
      markRefunded(orders);
    },
    onSuccess(refunds, { orders }) {
      markRefunded(orders);
      // Stale, but not fetched again now: the row stays in sight even under the "Paid" filter.
      void queryClient.invalidateQueries({ ...orderLists, refetchType: "none" });
      notify({ tone: "good", title: "Refunded", text: tally(refunds) });
    },
    onError(error, { orders }) {
      write(orders);
      void queryClient.invalidateQueries(orderLists);
      notify(
        error instanceof ApiError
          ? { tone: "bad", title: "Not refunded", text: error.message }
          : { tone: "bad", title: "No answer", text: "It may have been paid. A retry is safe." },
      );
    },
    onSettled: () => void queryClient.invalidateQueries({ queryKey: ["refunds"] }),
  }).mutateAsync;
}

/** The orders that show as refunded, though the server has yet to say so. */
export function useUnconfirmed(): Set<string> {
  const pending = useMutationState({
    filters: { mutationKey, status: "pending" },
    select: ({ state }) => (state.variables as RefundOrder).orders.map(({ id }) => id),
  });
  return new Set(pending.flat());
}

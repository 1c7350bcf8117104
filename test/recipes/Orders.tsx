import { keepPreviousData, notifyManager } from "@tanstack/react-query";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useAgentTool, useRecords } from "surehand/react";
import * as z from "zod";

// Once, where you create the query client.
notifyManager.setScheduler(queueMicrotask);

function useRefund(api, page) {
  const client = useQueryClient();
  const queryKey = ["orders", page];
  return useMutation({
    mutationFn: ({ id, signal }) => api.refund(id, { idempotencyKey: `refund-${id}`, signal }),
    async onMutate({ id }) {
      await client.cancelQueries({ queryKey });
      const previous = client.getQueryData(queryKey);
      const orders = previous.orders.map((it) =>
        it.id === id ? { ...it, status: "refunded" } : it,
      );
      client.setQueryData(queryKey, { ...previous, orders });
      return { rollBack: () => client.setQueryData(queryKey, previous) };
    },
    onError: (_error, _variables, optimistic) => void optimistic?.rollBack(),
    // Returned, so that `mutateAsync` waits for the refetch too.
    onSettled: () => client.invalidateQueries({ queryKey: ["orders"] }),
  });
}

export function Orders({ api }) {
  const [page, setPage] = useState(1);
  const { data, isPlaceholderData } = useQuery({
    queryKey: ["orders", page],
    queryFn: () => api.list(page),
    placeholderData: keepPreviousData,
  });
  const refund = useRefund(api, page);

  const orders = useRecords(data?.orders, {
    type: "order",
    view: data && { page: data.page },
    total: data?.total,
    fields: ({ status }) => ({ status }),
  });

  useAgentTool({
    id: "show_page",
    desc: "Load another page of orders.",
    kind: "read",
    params: z.object({ page: z.int().min(1) }),
    run: (args) => setPage(args.page),
    expect: { desc: "The page is loaded", check: ({ args }) => data?.page === args.page },
  });

  useAgentTool({
    id: "refund_order",
    desc: "Refund an order in full.",
    kind: "danger",
    forRecords: orders,
    sets: () => ({ status: "refunded" }),
    available: () => !isPlaceholderData || "Another page is loading",
    run: ({ record }, { signal }) => refund.mutateAsync({ id: record, signal }),
  });

  return data?.orders.map(({ id, status }) => <p key={id}>{`${id}: ${status}`}</p>);
}

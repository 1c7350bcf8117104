import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useAgentTool, useRecords } from "surehand/react";
import * as z from "zod";

async function request(path, init) {
  const response = await fetch(path, init);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function useRefund(page) {
  const client = useQueryClient();
  const queryKey = ["orders", page];
  return useMutation({
    mutationFn: (id: string) =>
      request(`/orders/${id}/refund`, {
        method: "POST",
        headers: { "Idempotency-Key": `refund-${id}` },
      }),
    async onMutate(id) {
      await client.cancelQueries({ queryKey });
      const previous = client.getQueryData(queryKey);
      const orders = previous.orders.map((it) =>
        it.id === id ? { ...it, status: "refunded" } : it,
      );
      client.setQueryData(queryKey, { ...previous, orders });
      return { rollBack: () => client.setQueryData(queryKey, previous) };
    },
    onError: (_error, _variables, optimistic) => void optimistic?.rollBack(),
    onSettled: () => client.invalidateQueries({ queryKey: ["orders"] }),
  });
}

export function Orders() {
  const [page, setPage] = useState(1);
  const { data, isPlaceholderData } = useQuery({
    queryKey: ["orders", page],
    queryFn: () => request(`/orders?page=${page}`),
    placeholderData: keepPreviousData,
  });
  const refund = useRefund(page);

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
    run: ({ record }) => refund.mutate(record),
  });

  return data?.orders.map(({ id, status }) => <p key={id}>{`${id}: ${status}`}</p>);
}

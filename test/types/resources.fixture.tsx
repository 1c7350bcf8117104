// Never run: `api.test.ts` gives this file to the type checker.
import { useResource } from "surehand/react";
import { expectTypeOf } from "vitest";

interface Order {
  id: string;
  amount: number;
}
declare function getOrders(ids: string[], signal: AbortSignal): Promise<Order[]>;

export function useOrders(): void {
  useResource({
    type: "order",
    get: (ids, { signal }) => getOrders(ids, signal),
    async find({ where, offset }) {
      expectTypeOf(offset).toEqualTypeOf<number>();
      expectTypeOf(where).toExtend<{ field: string }[]>();
      return { items: [], total: 0 };
    },
    fields(order) {
      expectTypeOf(order).toEqualTypeOf<Order>();
      return { amount: order.amount };
    },
  });
  useResource({
    type: "order",
    get: (ids, { signal }) => getOrders(ids, signal),
    // @ts-expect-error -- `total` is missing
    find: async ({ limit }) => ({ items: [], limit }),
    fields: () => ({}),
  });
  const get = (ids: string[]): Promise<Order[]> => getOrders(ids, new AbortController().signal);
  const orders = useResource({ type: "order", get, fields: ({ amount }) => ({ amount }) });
  useResource({
    type: "refund",
    get,
    fields: ({ id }) => ({ order: id }),
    references: { order: orders },
  });
  useResource({
    type: "refund",
    get,
    fields: ({ id }) => ({ order: id }),
    // @ts-expect-error -- `fields` has no such name
    references: { oder: "order" },
  });
}

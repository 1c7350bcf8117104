import {
  type LedgerView,
  type Listing,
  type Order,
  type OrdersView,
  PAGE_SIZE,
  type Reason,
  type Refund,
  type RefundRequest,
  type RefundStatus,
} from "../contract.ts";
import { Refusal } from "./refusal.ts";
import { seedOrders } from "./seed.ts";

/** The orders, and the ledger of every refund paid. Both live in memory. */
export class Shop {
  readonly #orders = new Map(seedOrders().map((order) => [order.id, order]));
  readonly #ledger: Refund[] = [];
  readonly #paidByKey = new Map<string, Refund[]>();
  readonly #refusalByKey = new Map<string, string>();
  readonly #pending = new Set<{ key: string; orders: string[] }>();

  constructor() {
    for (const order of [...this.#orders.values()].toReversed()) {
      if (order.status === "refunded") this.#pay(order, "requested", order.placedAt);
    }
  }

  orders(view: OrdersView): Listing<Order, OrdersView> {
    const orders = [...this.#orders.values()].filter(
      ({ status }) => view.status === "all" || status === view.status,
    );
    return this.#list(orders, view, ({ id, customer, email, product }) => [
      id,
      customer,
      email,
      product,
    ]);
  }

  ledger(view: LedgerView): Listing<Refund, LedgerView> {
    return this.#list(this.#ledger.toReversed(), view, ({ id, order, customer }) => [
      id,
      order,
      customer,
    ]);
  }

  /** Counts a refund as pending until it is paid or refused, whatever becomes of the reply. */
  async track(key: string, { orders }: RefundRequest, work: Promise<Refund[]>): Promise<Refund[]> {
    const entry = { key, orders };
    this.#pending.add(entry);
    this.#refusalByKey.delete(key);
    try {
      return await work;
    } catch (thrown) {
      if (thrown instanceof Refusal) this.#refusalByKey.set(key, thrown.message);
      throw thrown;
    } finally {
      this.#pending.delete(entry);
    }
  }

  statusOf(key: string): RefundStatus {
    const isPending = [...this.#pending].some((entry) => entry.key === key);
    return {
      paid: this.#paidByKey.get(key) ?? null,
      isPending,
      refusal: this.#refusalByKey.get(key),
    };
  }

  /** Refunds all the orders or none. A repeated key gets the first answer, and pays nothing. */
  refund(key: string, request: RefundRequest): Refund[] {
    const ids = [...new Set(request.orders)].toSorted();
    const earlier = this.#paidByKey.get(key);
    if (earlier) {
      if (earlier.map(({ order }) => order).join() === ids.join()) return earlier;
      throw new Refusal(422, "This Idempotency-Key was used for other orders");
    }

    const orders = ids.map((id) => {
      const order = this.#orders.get(id);
      if (!order) throw new Refusal(404, `There is no order ${id}`);
      if (order.status === "refunded") throw new Refusal(409, `${id} is already refunded`);
      return order;
    });
    const paid = orders.map((order) => this.#pay(order, request.reason, new Date().toISOString()));
    this.#paidByKey.set(key, paid);
    return paid;
  }

  #pay(order: Order, reason: Reason, paidAt: string): Refund {
    const { id, customer, cents } = order;
    const number = 1_001 + this.#ledger.length;
    const refund = { id: `REF-${number}`, order: id, customer, reason, paidAt, cents };
    order.status = "refunded";
    this.#ledger.push(refund);
    return refund;
  }

  #list<Item, View extends LedgerView>(
    items: Item[],
    view: View,
    textsOf: (item: Item) => string[],
  ): Listing<Item, View> {
    const search = view.search.trim().toLowerCase();
    const found = items.filter((item) =>
      textsOf(item).some((text) => text.toLowerCase().includes(search)),
    );
    const start = (view.page - 1) * PAGE_SIZE;
    const pending = [...this.#pending].flatMap(({ orders }) => orders);
    return { view, items: found.slice(start, start + PAGE_SIZE), total: found.length, pending };
  }
}

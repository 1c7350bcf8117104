import * as z from "zod";
import { type Customer, MANAGER_CODE, type Order, STATUSES } from "../contract.ts";
import { type Reason, Refusal } from "./refusal.ts";
import { seedCustomers, seedOrders } from "./seed.ts";

/** The shop's data and its rules. */
export class Shop {
  readonly customers = seedCustomers();
  readonly orders = seedOrders(this.customers);
  #lastCustomerId = this.customers.length;

  updateOrder(id: string, body: unknown): Order {
    const order = findIn(this.orders, id);
    if (order.status === "refunded") throw new Refusal(409, "refunded");
    const changes = z.object({
      status: z
        .enum(STATUSES, "status")
        .refine((it) => it !== "refunded", "needsCode")
        .refine((it) => it !== "cancelled" || order.status !== "delivered", "delivered"),
      total: z.number("total").positive("total"),
      // react-admin sends an emptied field as null.
      note: z.string("note").max(200, "note").nullable(),
    });
    const { status, total, note } = valid(changes, body);
    return Object.assign(order, { status, total, note: note ?? "" });
  }

  refundOrder(id: string, body: unknown): Order {
    const order = findIn(this.orders, id);
    const { code } = valid(z.object({ code: z.string("required") }), body);
    if (code !== MANAGER_CODE) throw new Refusal(403, "wrongCode");
    if (order.status === "refunded") throw new Refusal(409, "refundedAlready");
    return Object.assign(order, { status: "refunded" });
  }

  createCustomer(body: unknown): Customer {
    const isFree = (key: keyof Customer, value: unknown): boolean =>
      this.customers.every((it) => it[key] !== value);
    const text = z.string("required").regex(/\S/, "required");
    const email = z.email("email").refine((it) => isFree("email", it), "emailTaken");
    const schema = z.object({ id: z.int("invalid").optional(), name: text, email, city: text });
    const { id = 0, ...values } = valid(schema, body);

    // A deleted customer comes back under the old id.
    const isRestored = id > 0 && id <= this.#lastCustomerId && isFree("id", id);
    const customer = { id: isRestored ? id : ++this.#lastCustomerId, ...values };
    this.customers.push(customer);
    return customer;
  }

  deleteCustomer(id: string): Customer {
    const customer = findIn(this.customers, id);
    if (this.orders.some((it) => it.customer_id === customer.id)) {
      throw new Refusal(409, "hasOrders");
    }
    this.customers.splice(this.customers.indexOf(customer), 1);
    return customer;
  }
}

export function findIn<Row extends { id: number }>(rows: Row[], id: string): Row {
  const row = rows.find((it) => `${it.id}` === id);
  if (!row) throw new Refusal(404, "missing");
  return row;
}

/** Each message in the schema is a `Reason`. */
function valid<Values>(schema: z.ZodType<Values>, body: unknown): Values {
  const { data, error } = schema.safeParse(z.looseObject({}).parse(body));
  if (!error) return data;
  const fields = error.issues.map(({ path, message }) => [String(path[0]), message]);
  throw new Refusal(422, "invalid", Object.fromEntries(fields) as Record<string, Reason>);
}

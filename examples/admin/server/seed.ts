import { type Customer, type Order, STATUSES } from "../contract.ts";

const FIRST_NAMES = "Ada Bo Chen Dara Emil Farah Gus Hana Ivo Jun".split(" ");
const LAST_NAMES = "Berg Costa Diaz Eze Fox Gill Haas Ito Jha Kim Lund Moss Nair Ortiz".split(" ");
const CITIES = ["Lisbon", "Nairobi", "Osaka", "Quito", "Tallinn", "Toronto", "Wellington"];
const DAY = 86_400_000;

const pick = <Item>(items: readonly Item[], index: number): Item =>
  items[index % items.length] as Item;

export function seedCustomers(): Customer[] {
  return Array.from({ length: FIRST_NAMES.length * LAST_NAMES.length }, (_, index) => {
    const last = pick(LAST_NAMES, Math.floor(index / FIRST_NAMES.length));
    const name = `${pick(FIRST_NAMES, index)} ${last}`;
    const email = `${name.toLowerCase().replace(" ", ".")}@example.com`;
    return { id: index + 1, name, email, city: pick(CITIES, index) };
  });
}

/** The same 10,000 orders at each start. Of every ten, the first four are pending. */
export function seedOrders(customers: Customer[]): Order[] {
  const statuses = [0, 0, 0, 0, 1, 1, 2, 2, 2, 3].map((index) => pick(STATUSES, index));
  return Array.from({ length: 10_000 }, (_, index) => {
    const customer = pick(customers, (index * 7_919) % 10_007);
    return {
      id: index + 1,
      date: new Date(Date.UTC(2025, 0, 1) + index * DAY * 0.05).toISOString().slice(0, 10),
      customer_id: customer.id,
      customer: customer.name,
      status: pick(statuses, index),
      total: (500 + ((index * 104_729) % 89_989)) / 100,
      note: "",
    };
  });
}

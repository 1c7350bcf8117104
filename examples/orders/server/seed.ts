import type { Order } from "../contract.ts";

const GIVEN =
  "Ada Bilal Chen Dara Elif Femi Greta Hugo Ines Jonas Kira Luis Mei Noor Otto Priya Rui Sana Tomas";
const FAMILY =
  "Abara Berg Costa Dubois Eriksen Fujita Garcia Haddad Ito Jensen Kowal Lind Moreau Novak Okafor Park Rossi";
const PRODUCTS: [name: string, cents: number][] = [
  ["Linen apron", 3_800],
  ["Cast-iron pan", 6_450],
  ["Pour-over kettle", 7_900],
  ["Stoneware bowls", 5_200],
  ["Walnut board", 8_800],
  ["Chef’s knife", 12_900],
  ["Burr grinder", 18_500],
  ["Tea towels", 1_950],
];
const NEWEST = Date.UTC(2026, 10, 30, 17);
const BETWEEN_ORDERS = 47 * 60_000;

/** Ten thousand made-up orders, newest first, and the same at every start. */
export function seedOrders(): Order[] {
  let state = 1;
  function pick<Item>(items: readonly Item[]): Item {
    state = (state * 48_271) % 2_147_483_647;
    return items[state % items.length] as Item;
  }

  return Array.from({ length: 10_000 }, (_, age) => {
    const names = [pick(GIVEN.split(" ")), pick(FAMILY.split(" "))];
    const [product, price] = pick(PRODUCTS);
    const quantity = pick([1, 1, 1, 2, 3]);
    return {
      id: `ORD-${20_000 - age}`,
      customer: names.join(" "),
      email: `${names.join(".").toLowerCase()}@example.com`,
      product: quantity > 1 ? `${product} × ${quantity}` : product,
      placedAt: new Date(NEWEST - age * BETWEEN_ORDERS).toISOString(),
      cents: price * quantity,
      status: age % 25 === 7 ? "refunded" : pick(["paid", "shipped", "shipped"] as const),
    };
  });
}

import { createExecutor } from "surehand";
import { compare, type Comparison } from "../stats.ts";
import { ensure, timed } from "./stage.ts";

interface Order {
  id: string;
  placed: string;
  status: string;
  total: number;
}

interface Answer {
  matched: number;
  rows: string[][];
  sums: { total: number };
}

const STATUSES = ["paid", "open", "void"];
const SHOWN = 20;

/** The times are spread over one year, in no order. */
function makeOrders(count: number): Order[] {
  return Array.from({ length: count }, (_, i) => ({
    id: `o${i}`,
    placed: new Date(Date.UTC(2026, 0, 1) + ((i * 7_919) % count) * 315_000).toJSON(),
    status: STATUSES[i % 3] as string,
    total: ((i * 37) % 100_000) / 100,
  }));
}

/** It knows the fields' types, and parses each date at most once. */
function plainLoop(orders: Order[]): Answer {
  const [from, until] = [+new Date(2026, 3, 1), +new Date(2026, 9, 1)];
  const matches: { id: string; time: number }[] = [];
  let cents = 0;
  for (const { id, placed, status, total } of orders) {
    if (status !== "paid") continue;
    const time = Date.parse(placed);
    if (time < from || time >= until) continue;
    matches.push({ id, time });
    cents += Math.round(total * 100);
  }
  const latest = matches.sort((a, b) => b.time - a.time).slice(0, SHOWN);
  return {
    matched: matches.length,
    rows: latest.map(({ id }) => [id]),
    sums: { total: cents / 100 },
  };
}

/** A whole `read_page` call, its snapshot of the records included. */
export function queryBesideLoop(): Promise<Comparison> {
  const orders = makeOrders(100_000);
  const executor = createExecutor();
  executor.exposeRecords(() => orders, {
    type: "order",
    fields: ({ placed, status, total }) => ({ placed, status, total }),
  });
  const where = [
    { field: "status", op: "eq", value: "paid" },
    { field: "placed", op: "gte", value: "2026-04-01" },
    { field: "placed", op: "lte", value: "2026-09-30" },
  ];
  const query = { where, sort: "-placed", sum: ["total"], fields: [], limit: SHOWN };

  const textOf = ({ matched, rows, sums }: Answer): string => JSON.stringify([matched, rows, sums]);
  const expected = textOf(plainLoop(orders));
  const check = (answer: unknown): void =>
    ensure(textOf(answer as Answer) === expected, "another answer");
  return compare(
    timed(async () => check((await executor.call("read_page", query)).data)),
    timed(() => check(plainLoop(orders))),
    9,
  );
}

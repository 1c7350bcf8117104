import { type DataProvider, type GetListParams, HttpError, type Identifier } from "react-admin";
import type { Order } from "./seed.ts";
import { read, refundOrder, server, updateOrder, write } from "./server.ts";

type Cell = string | number;
type Row = Record<string, Cell>;

const MAX_PER_PAGE = 1_000;

const contains = (cell: Cell, text: unknown): boolean =>
  `${cell}`.toLowerCase().includes(`${text as Cell}`.toLowerCase());

// A filter's key is a field, with one of these as a suffix, as in `total_gte`. `q` searches them all.
const OPERATORS: Record<string, (cell: Cell, value: Cell) => boolean> = {
  eq: (cell, value) => cell === value,
  ne: (cell, value) => cell !== value,
  lt: (cell, value) => cell < value,
  lte: (cell, value) => cell <= value,
  gt: (cell, value) => cell > value,
  gte: (cell, value) => cell >= value,
  in: (cell, values) => [values].flat().includes(cell),
  contains,
};

function testOf([key, value]: [string, Cell]): (row: Row) => boolean {
  if (key === "q") return (row) => Object.values(row).some((cell) => contains(cell, value));
  const [, field = key, op = "eq"] = /^(.+)_(eq|ne|[lg]te?|in|contains)$/.exec(key) ?? [];
  return (row) => OPERATORS[op]?.(row[field] ?? "", value) ?? false;
}

function rowsOf(resource: string): Row[] {
  return server.tables[resource as keyof typeof server.tables] as unknown as Row[];
}

function list(
  resource: string,
  { filter = {}, sort, pagination }: GetListParams,
): { data: Row[]; total: number } {
  const given = Object.entries(filter as Row).filter(([, value]) => value !== undefined);
  const tests = given.map(testOf);
  const { field = "id", order } = sort ?? {};
  const matches = rowsOf(resource)
    .filter((row) => tests.every((test) => test(row)))
    .sort(({ [field]: a = "" }, { [field]: b = "" }) => {
      return (a < b ? -1 : Number(a > b)) * (order === "DESC" ? -1 : 1);
    });
  const perPage = Math.min(pagination?.perPage ?? MAX_PER_PAGE, MAX_PER_PAGE);
  const start = ((pagination?.page ?? 1) - 1) * perPage;
  return { data: matches.slice(start, start + perPage), total: matches.length };
}

function withIds(resource: string, ids: Identifier[]): Row[] {
  const wanted = new Set(ids.map(String));
  return rowsOf(resource).filter(({ id }) => wanted.has(`${id}`));
}

const notAllowed = (): Promise<never> =>
  Promise.reject(new HttpError("Records cannot be created or deleted here", 405));

export const dataProvider = {
  getList: (resource, params) => read("getList", () => list(resource, params)),
  getOne: (resource, { id }) =>
    read("getOne", () => {
      const [data] = withIds(resource, [id]);
      if (!data) throw new HttpError("There is no such record", 404);
      return { data };
    }),
  getMany: (resource, { ids }) => read("getMany", () => ({ data: withIds(resource, ids) })),
  getManyReference: (resource, { target, id, ...params }) =>
    read("getList", () => list(resource, { ...params, filter: { [target]: id } })),
  update: (_, { id, data }) =>
    write("update", () => ({ data: updateOrder(id, data as Partial<Order>) })),
  refund: (id: Identifier, code: string) => write("refund", () => refundOrder(id, code)),
  updateMany: notAllowed,
  create: notAllowed,
  delete: notAllowed,
  deleteMany: notAllowed,
} as DataProvider & { refund: (id: Identifier, code: string) => Promise<Order> };

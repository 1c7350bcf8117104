// One page of a table, for the query that ra-data-simple-rest sends.
import * as z from "zod";

const MAX_PER_PAGE = 1_000;

const Cell = z.union([z.string(), z.number()]);
type Cell = z.infer<typeof Cell>;
type Row = Record<string, Cell>;

const Query = z.object({
  filter: z.record(z.string(), z.union([Cell, z.array(Cell)])).default({}),
  sort: z.tuple([z.string(), z.enum(["ASC", "DESC"])]).default(["id", "ASC"]),
  range: z.tuple([z.int().min(0), z.int().min(0)]).default([0, MAX_PER_PAGE]),
});

const contains = (cell: Cell, text: Cell): boolean =>
  `${cell}`.toLowerCase().includes(`${text}`.toLowerCase());

// A filter's key is a field, with one of these as a suffix, as in `total_gte`. `q` searches them all.
const OPERATORS = {
  eq: (cell, value) => `${cell}` === `${value}`,
  ne: (cell, value) => `${cell}` !== `${value}`,
  lt: (cell, value) => cell < value,
  lte: (cell, value) => cell <= value,
  gt: (cell, value) => cell > value,
  gte: (cell, value) => cell >= value,
  like: contains,
} satisfies Record<string, (cell: Cell, value: Cell) => boolean>;

/** A list of values matches a row if any of them does. */
function testOf([key, given]: [string, Cell | Cell[]]): (row: Row) => boolean {
  const values = [given].flat();
  const [, field = key, op = "eq"] = /^(.+)_(ne|[lg]te?|like)$/.exec(key) ?? [];
  const holds = key === "q" ? contains : OPERATORS[op as keyof typeof OPERATORS];
  const cellsOf = (row: Row): Cell[] => (key === "q" ? Object.values(row) : [row[field] ?? ""]);
  return (row) => cellsOf(row).some((cell) => values.some((value) => holds(cell, value)));
}

export function list(table: object[], params: URLSearchParams): Response {
  const given = [...params].map(([name, json]) => [name, JSON.parse(json) as unknown]);
  const { filter, sort, range } = Query.parse(Object.fromEntries(given));
  const [[field, order], [first, last]] = [sort, range];
  const tests = Object.entries(filter).map(testOf);
  const matches = (table as Row[])
    .filter((row) => tests.every((test) => test(row)))
    .sort(({ [field]: a = "" }, { [field]: b = "" }) => {
      return (a < b ? -1 : Number(a > b)) * (order === "DESC" ? -1 : 1);
    });
  const rows = matches.slice(first, Math.min(last + 1, first + MAX_PER_PAGE));
  const part = rows.length > 0 ? `${first}-${first + rows.length - 1}` : "*";
  return Response.json(rows, { headers: { "Content-Range": `rows ${part}/${matches.length}` } });
}

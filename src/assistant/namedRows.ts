// The rows that a tool call's input names, as the model sent it.
import { isObject } from "../core/host.js";

type Args = Record<string, unknown>;

const ROW_PARAMS = ["record", "records", "each", "where", "count"];

function argsOf(input: unknown): Args {
  return isObject(input) ? input : {};
}

function entriesOf(input: unknown): Args[] {
  const { each } = argsOf(input);
  return Array.isArray(each) ? each.filter(isObject) : [];
}

export function rowsNamedBy(input: unknown): string[] {
  const { record, records } = argsOf(input);
  return [record, records, entriesOf(input).map((entry) => entry.record)]
    .flat()
    .flatMap((id) => (typeof id === "string" || typeof id === "number" ? `${id}` : []));
}

/** The arguments for one row, without those that name rows. With no row, all of them. */
export function paramsOf(input: unknown, id: string | undefined): Args {
  if (id === undefined) return argsOf(input);
  const own = entriesOf(input).find(({ record }) => String(record) === id);
  const all = Object.entries({ ...argsOf(input), ...own });
  return Object.fromEntries(all.filter(([name]) => !ROW_PARAMS.includes(name)));
}

/** The executor takes `7` and `"7"` for the same row. */
export function withTextIds(args: Args): Args {
  const asText = (id: unknown): unknown => (typeof id === "number" ? `${id}` : id);
  const { record, records, each } = args;
  return {
    ...args,
    ...(record !== undefined && { record: asText(record) }),
    ...(Array.isArray(records) && { records: records.map(asText) }),
    ...(Array.isArray(each) && { each: each.map((it) => (isObject(it) ? withTextIds(it) : it)) }),
  };
}

import { read, validateRead } from "../query/read.js";
import type { Runtime } from "../runtime.js";
import { READ_PAGE } from "./checkDeclaration.js";
import type { AnyAction, Args } from "./declaration.js";
import type { Listed } from "./listing.js";
import { WHERE } from "./whereSchema.js";

const text = { type: "string" };
const count = { type: "integer", minimum: 0 };
const listOf = (items: object): object => ({ type: "array", items });

// Every provider takes this as it is: each array has `items`, and no keyword stands beside `anyOf`.
const SCHEMA = {
  type: "object",
  properties: {
    type: { ...text, description: "Only records of this type" },
    query: { ...text, description: "Only entries that contain this text" },
    offset: count,
    ids: listOf(text),
    where: WHERE,
    any: WHERE,
    sort: { ...text, description: 'A field, or "-field" for descending' },
    fields: { ...listOf(text), description: "The columns to return, after id" },
    limit: count,
    sum: listOf(text),
    groupBy: { ...text, description: "A field, or a date field with :day, :week, :month or :year" },
    groups: {
      ...count,
      description: 'The most groups. For the top ones, sum a field and sort by "-field"',
    },
    onScreen: { type: "boolean", description: "Only the rows on the screen, in their order" },
  },
};

export function readPageAction(page: Listed & Pick<Runtime, "limits">): AnyAction {
  return {
    id: READ_PAGE,
    desc: "Read the page's records, state and scopes, and why actions are unavailable. If the result has nextOffset, pass it as offset for more. To find, count or add up records, use where (all must hold), any (one must hold), sort, sum and groupBy: matched, sums and groups cover every match, and limit 0 returns only those. A reference field leads to its record's fields, as in customer.city, and notFound counts those that lead nowhere. If the result has partial, only the loaded records were searched.",
    kind: "read",
    params: {
      "~standard": {
        jsonSchema: { input: () => SCHEMA },
        validate: (args) => validateRead(page, args as Args),
      },
    },
    run: (query, { signal }) => read(page, query, page.limits.data, signal),
  };
}

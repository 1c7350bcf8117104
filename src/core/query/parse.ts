import type { Args } from "../actions/declaration.js";
import { unknownKey } from "../args/dropped.js";
import { parseExactly } from "../args/read.js";
import type { SchemaIssue, SchemaResult } from "../args/schema.js";
import { isObject } from "../json/compare.js";
import { isInexact } from "../records/keys.js";
import { type Condition, groupingOf, OPS, orderOf, type Query, type Scalar } from "./query.js";

// Each condition and each sum is one more pass over the records.
const MAX_PASSES = 20;
const MAX_FIELDS = 100;
const MAX_VALUES = 1_000;

type Path = (string | number)[];

/** Returns the value as the query holds it, and calls `expected` if it is not valid. */
type Reader<Value> = (
  given: unknown,
  expected: (what: string, within?: Path) => undefined,
) => Value | undefined;

function accepting<Value>(what: string, fits: (given: unknown) => boolean): Reader<Value> {
  return (given, expected) => (fits(given) ? (given as Value) : expected(what));
}

function listOf<Item>(read: Reader<Item>, max: number): Reader<Item[]> {
  return (given, expected) => {
    if (!Array.isArray(given)) return expected("a list");
    if (given.length > max) return expected(`a list of at most ${max} items`);
    return given.map(
      (item, i) => read(item, (what, within = []) => expected(what, [i, ...within])) as Item,
    );
  };
}

const text = accepting<string>("a string", (given) => typeof given === "string");

const flag = accepting<boolean>("true or false", (given) => typeof given === "boolean");

// Some models send "" for an argument that they do not use.
const optionalField: Reader<string> = (given, expected) => text(given, expected) || undefined;

const count = accepting<number>(
  "an integer of at least 0",
  (given) => Number.isInteger(given) && (given as number) >= 0,
);

const scalar = accepting<Scalar>(
  'a string, a number, a boolean or null. For a list, use the op "in"',
  (given) => given === null || (given !== undefined && typeof given !== "object"),
);

const operator = accepting<Condition["op"]>(`one of ${OPS.join(", ")}`, (given) =>
  OPS.includes(given as Condition["op"]),
);

const id: Reader<string> = (given, expected) =>
  text(typeof given === "number" && !isInexact(given) ? String(given) : given, expected);

// The schema allows text as a value, so the general tidying leaves a list that was sent as text.
const choices: Reader<Scalar[]> = (given, expected) => {
  try {
    if (typeof given === "string") given = parseExactly(given);
  } catch {
    // It is refused below, as any other text is.
  }
  return listOf(scalar, MAX_VALUES)(given, expected);
};

const condition: Reader<Condition> = (given, expected) => {
  if (!isObject(given)) return expected("an object with field, op and value");
  const at =
    (key: string) =>
    (what: string, within: Path = []): undefined =>
      expected(what, [key, ...within]);
  for (const key of unknownIn(given, ["field", "op", "value"])) {
    expected(`only the keys field, op and value, and not "${key}"`);
  }
  const field = text(given.field, at("field"));
  const op = operator(given.op, at("op"));
  const value = (op === "in" ? choices : scalar)(given.value, at("value"));
  return { field, op, value } as Condition;
};

const READERS: { [Name in keyof Query]-?: Reader<Query[Name]> } = {
  type: text,
  query: text,
  offset: count,
  ids: listOf(id, MAX_VALUES),
  where: listOf(condition, MAX_PASSES),
  any: (given, expected) => {
    // An empty list is an argument that the model does not use, and not one that nothing meets.
    const conditions = listOf(condition, MAX_PASSES)(given, expected);
    return conditions?.length ? conditions : undefined;
  },
  sort: optionalField,
  fields: listOf(text, MAX_FIELDS),
  limit: count,
  sum: listOf(text, MAX_PASSES),
  groupBy: optionalField,
  groups: (given, expected) => count(given, expected) || undefined,
  onScreen: (given, expected) => flag(given, expected) || undefined,
};

/** Checks the form of the arguments. Whether the fields exist depends on the records. */
export function parseQuery(args: Args): SchemaResult<Query> {
  const query: Args = {};
  const issues: SchemaIssue[] = [];
  for (const [name, read] of Object.entries(READERS)) {
    if (args[name] === undefined) continue;
    query[name] = read(args[name], (what, within = []) => {
      issues.push({ path: [name, ...within], message: `expected ${what}` });
    });
  }

  // If a `filter` were ignored, the count of all records would pass for the answer.
  const known = Object.keys(READERS);
  for (const name of unknownIn(args, known)) issues.push(unknownKey([name], known));
  return issues.length > 0 ? { issues } : withGroups(query);
}

function withGroups(query: Query): SchemaResult<Query> {
  const { groupBy, groups, sort, sum } = query;
  const refused = (name: string, message: string): SchemaResult<Query> => ({
    issues: [{ path: [name], message }],
  });
  if (!groupBy)
    return groups ? refused("groups", "this needs groupBy. For rows, use limit") : { value: query };

  const { field } = groupingOf(groupBy);
  if (sort && orderOf(sort).field === groupBy) query.sort = sort.replace(groupBy, () => field);
  // Otherwise the largest groups would pass for the top ones by that field.
  if (groups && query.sort && ![field, ...(sum ?? [])].includes(orderOf(query.sort).field))
    return refused(
      "sort",
      "with groups, expected the field of groupBy or one that is in sum. Leave it out for the groups with the most records",
    );
  if (groups && !query.fields?.length) query.limit ??= 0;
  return { value: query };
}

/** Models send `null` for what they do not use. */
function unknownIn(given: Args, known: string[]): string[] {
  return Object.keys(given).filter((key) => !known.includes(key) && given[key] !== null);
}

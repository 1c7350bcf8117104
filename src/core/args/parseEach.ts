import type { JsonObject } from "../../../machines/json.js";
import type { AnyAction, Args } from "../actions/declaration.js";
import { isThenable } from "../attempt.js";
import { secretParamsOf } from "../secrets/secretParams.js";
import { type ParsedArgs, type ParseResult, schemaOfParams } from "./schema.js";
import { type Entry, withRowArgs } from "./splitRows.js";
import { tidyArgs } from "./tidy.js";

const MAX_PROBLEMS = 5;

/** Parses each entry as the arguments of a call of one row, with `shared` as its defaults. */
export function parseEach(
  action: AnyAction,
  shared: JsonObject,
  each: Entry[],
  parseRow: (sent: JsonObject) => ParseResult | Promise<ParseResult>,
): ParseResult | Promise<ParseResult> {
  const optional = { ...schemaOfParams(action.params), required: [] };
  const given = each.map((entry) => {
    // A `null` that the schema does not take means "left out", and must not hide the default.
    const tidied = tidyArgs(entry, optional);
    return pick(entry, (name) => Object.hasOwn(tidied, name));
  });
  const results = given.map((entry) => {
    // Only a param of the call itself is masked in the prompt and the history.
    const secret = secretParamsOf(action).find((name) => Object.hasOwn(entry, name));
    if (secret === undefined || action.ask?.includes(secret))
      return parseRow({ ...shared, ...entry });
    return { input: {}, problem: `${secret}: this is sensitive. Give it once, beside \`each\`` };
  });

  function join(parsed: ParseResult[]): ParseResult {
    // Entries tend to share a mistake, so each is reported for the first entry that has it.
    const problems = new Map<string, string>();
    parsed.forEach((row, index) => {
      if ("problem" in row && !problems.has(row.problem))
        problems.set(
          row.problem,
          `each.${index} (record "${each[index]?.record}"): ${row.problem}`,
        );
    });
    if (problems.size > 0)
      return { input: shared, problem: [...problems.values()].slice(0, MAX_PROBLEMS).join("; ") };

    const rows = parsed as [ParsedArgs, ...ParsedArgs[]];
    const varying = new Set(given.flatMap(Object.keys));
    const common = <Values extends Args>(values: Values): Values => ({
      ...shared,
      ...pick(values, (name) => !varying.has(name)),
    });
    const own = rows.map(({ input }, i) => pick(input, (name) => name in (given[i] as Entry)));
    const outputs = rows.map(({ output }) => output);
    return {
      input: { each: own, ...common(rows[0].input) },
      output: {
        ...common(rows[0].output),
        records: each.map(({ record }) => record),
        each: withRowArgs([...own], outputs),
      },
    };
  }

  return results.some(isThenable)
    ? Promise.all(results.map(async (result) => result)).then(join)
    : join(results as ParseResult[]);
}

function pick<Values extends Args>(values: Values, isKept: (name: string) => boolean): Values {
  return Object.fromEntries(Object.entries(values).filter(([name]) => isKept(name))) as Values;
}

import type { JsonObject } from "../../../machines/json.js";
import { paramsProblem } from "../actions/checkDeclaration.js";
import { type AnyAction, type Args, kindOf } from "../actions/declaration.js";
import { inputSchemaOf } from "../actions/inputSchema.js";
import { isThenable } from "../attempt.js";
import { copyJson } from "../json/copyJson.js";
import { copiedMasks } from "../secrets/copiedMasks.js";
import { askedButSent, beforeAnswer } from "./asked.js";
import { findStrays, type Stray, unknownKey, withoutEffect } from "./dropped.js";
import { parseEach } from "./parseEach.js";
import {
  type ParamsSchema,
  type ParsedArgs,
  type ParseResult,
  propertiesOf,
  type SchemaIssue,
  type SchemaResult,
  schemaOfParams,
} from "./schema.js";
import { splitRows } from "./splitRows.js";
import { tidyArgs } from "./tidy.js";

const MAX_ISSUES = 20;

export type { ParsedArgs };

/**
 * Validates the arguments as sent, then tidied, and refuses any that the schema drops. It is
 * synchronous whenever the schema is. `supplied` is the person's answer to `ask`.
 */
export function parseArgs(
  action: AnyAction,
  sent: JsonObject,
  supplied?: Args,
): ParseResult | Promise<ParseResult> {
  const declarationProblem = paramsProblem(action);
  if (declarationProblem) throw new Error(declarationProblem);

  const { own, rows, each, issues: rowIssues } = splitRows(action, sent);
  const otherIssues = [...rowIssues, ...askedButSent(action, sent), ...copiedMasks(action, own)];
  if (action.many && (sent.record ?? null) !== null)
    otherIssues.push(unknownArgument(action, "record"));
  if (each) {
    if (otherIssues.length > 0) return { input: own, problem: describeIssues(otherIssues) };
    const forOneRow = { ...action, many: false };
    return parseEach(action, own, each, (row) => parseArgs(forOneRow, row, supplied));
  }
  const schema = schemaOfParams(action.params);

  function validate(input: JsonObject): SchemaResult<Args> | Promise<SchemaResult<Args>> {
    const standard = action.params?.["~standard"] as ParamsSchema<Args>["~standard"] | undefined;
    // The schema gets a copy: what it passes through would otherwise be shared with `run`.
    return standard ? standard.validate(Object.assign(copyJson(input), supplied)) : { value: {} };
  }

  const resultOf = (input: JsonObject, parsed: SchemaResult<Args>): SchemaResult<Args> =>
    action.ask && !supplied ? beforeAnswer(action, copyJson(input), parsed) : parsed;

  function finish(
    input: JsonObject,
    parsed: SchemaResult<Args>,
  ): ParseResult | Promise<ParseResult> {
    const refuse = (issues: readonly SchemaIssue[]): ParseResult => ({
      input,
      problem: describeIssues([...otherIssues, ...issues]),
      params: [...otherIssues, ...issues].slice(0, MAX_ISSUES).flatMap((it) => keysOf(it)[0] ?? []),
    });
    const result = resultOf(input, parsed);
    if (result.issues) return refuse(result.issues);

    // To a write, `null` may mean "clear this". To a read it can only mean "not used".
    const strays = findStrays(input, schema, parsed.issues ? undefined : parsed.value).filter(
      ({ value }) => value !== null || kindOf(action) !== "read",
    );
    // Until the person has answered an `ask`, there is no output to try the keys against.
    const dropped =
      parsed.issues || strays.length === 0
        ? strays.filter(({ isNamed }) => !isNamed)
        : withoutEffect(strays, input, parsed.value, validate);
    return andThen(dropped, (keys) =>
      keys.length + otherIssues.length > 0
        ? refuse(keys.map((key) => issueOf(action, key)))
        : {
            input: { ...rows, ...input },
            output: rows ? { ...result.value, ...rows } : result.value,
          },
    );
  }

  return andThen(validate(own), (asSent) => {
    if (!resultOf(own, asSent).issues) return finish(own, asSent);
    const tidied = tidyArgs(own, schema);
    return andThen(validate(tidied), (parsed) => finish(tidied, parsed));
  });
}

function issueOf(action: AnyAction, { path, known, isNamed }: Stray): SchemaIssue {
  if (isNamed) return { path, message: "this cannot be used together with the other keys" };
  return path.length > 1 ? unknownKey(path, known) : unknownArgument(action, path[0] as string);
}

function unknownArgument(action: AnyAction, name: string): SchemaIssue {
  return unknownKey([name], Object.keys(propertiesOf(inputSchemaOf(action))));
}

function andThen<From, To>(
  value: From | Promise<From>,
  next: (value: From) => To | Promise<To>,
): To | Promise<To> {
  return isThenable(value) ? Promise.resolve(value).then(next) : next(value);
}

export function describeIssues(issues: readonly SchemaIssue[]): string {
  const lines = issues
    .slice(0, MAX_ISSUES)
    .map((it) => (it.path?.length ? `${keysOf(it).join(".")}: ${it.message}` : it.message));
  if (issues.length > MAX_ISSUES) lines.push(`and ${issues.length - MAX_ISSUES} more`);
  return lines.join("; ");
}

function keysOf({ path = [] }: SchemaIssue): string[] {
  return path.map((part) => String(typeof part === "object" ? part.key : part));
}

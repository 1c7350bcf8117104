import type { JsonObject } from "../../../machines/json.js";
import { paramsProblem } from "../actions/checkDeclaration.js";
import { type AnyAction, type Args } from "../actions/declaration.js";
import { isThenable } from "../attempt.js";
import { copyJson } from "../json/copyJson.js";
import { askedButSent, beforeAnswer } from "./asked.js";
import {
  type ParamsSchema,
  type SchemaIssue,
  type SchemaResult,
  schemaOfParams,
} from "./schema.js";
import { splitRows } from "./splitRows.js";
import { tidyArgs } from "./tidy.js";

const MAX_ISSUES = 20;

export interface ParsedArgs {
  /** What the schema accepted, before its transforms. An edit starts from this. */
  input: JsonObject;
  /** What `run` gets. */
  output: Args;
}

export type ParseResult = ParsedArgs | { input: JsonObject; problem: string };

/**
 * Validates the arguments as sent, then tidied. It is synchronous whenever the schema is. `supplied`
 * is the person's answer to `ask`.
 */
export function parseArgs(
  action: AnyAction,
  sent: JsonObject,
  supplied?: Args,
): ParseResult | Promise<ParseResult> {
  const declarationProblem = paramsProblem(action);
  if (declarationProblem) throw new Error(declarationProblem);

  const { own, rows, issues: rowIssues } = splitRows(action, sent);
  const otherIssues = [...rowIssues, ...askedButSent(action, sent)];

  function finish(input: JsonObject, result: SchemaResult<Args>): ParseResult {
    if (!result.issues && otherIssues.length === 0) {
      return {
        input: { ...rows, ...input },
        output: rows ? { ...result.value, ...rows } : result.value,
      };
    }
    return { input, problem: describeIssues([...otherIssues, ...(result.issues ?? [])]) };
  }

  const standard = action.params?.["~standard"];
  if (!standard) return finish({}, { value: {} });
  function validate(input: JsonObject): SchemaResult<Args> | Promise<SchemaResult<Args>> {
    // The schema gets a copy: what it passes through would otherwise be shared with `run`.
    const copy = Object.assign(copyJson(input), supplied);
    const result = (standard as ParamsSchema<Args>["~standard"]).validate(copy);
    return action.ask && !supplied
      ? andThen(result, (it) => beforeAnswer(action, copy, it))
      : result;
  }

  return andThen(validate(own), (asSent) => {
    if (!asSent.issues) return finish(own, asSent);
    const tidied = tidyArgs(own, schemaOfParams(action.params));
    return andThen(validate(tidied), (result) => finish(tidied, result));
  });
}

function andThen<From, To>(
  value: From | Promise<From>,
  next: (value: From) => To | Promise<To>,
): To | Promise<To> {
  return isThenable(value) ? Promise.resolve(value).then(next) : next(value);
}

export function describeIssues(issues: readonly SchemaIssue[]): string {
  const lines = issues.slice(0, MAX_ISSUES).map(({ path = [], message }) => {
    const keys = path.map((part) => String(typeof part === "object" ? part.key : part));
    return keys.length > 0 ? `${keys.join(".")}: ${message}` : message;
  });
  if (issues.length > MAX_ISSUES) lines.push(`and ${issues.length - MAX_ISSUES} more`);
  return lines.join("; ");
}

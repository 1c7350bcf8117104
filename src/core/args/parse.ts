import type { JsonObject } from "../../../machines/json.js";
import { paramsProblem } from "../actions/checkDeclaration.js";
import { type AnyAction, type Args, isTemplate } from "../actions/declaration.js";
import { isThenable } from "../attempt.js";
import { isInexact } from "../records/keys.js";
import { rowIn } from "./rowIn.js";
import { type SchemaIssue, type SchemaResult, schemaOfParams } from "./schema.js";
import { tidyArgs } from "./tidy.js";

const MAX_ISSUES = 20;

export interface ParsedArgs {
  /** What the schema accepted, before its transforms. An edit starts from this. */
  input: JsonObject;
  /** What `run` gets. */
  output: Args;
}

export type ParseResult = ParsedArgs | { input: JsonObject; problem: string };

/** Validates the arguments as sent, then tidied. It is synchronous whenever the schema is. */
export function parseArgs(action: AnyAction, sent: JsonObject): ParseResult | Promise<ParseResult> {
  const declarationProblem = paramsProblem(action);
  if (declarationProblem) throw new Error(declarationProblem);

  const { record: _record, ...withoutRecord } = sent;
  const template = isTemplate(action);
  const own = template ? withoutRecord : sent;
  const record = template ? rowIn(sent) : undefined;
  const row = record === undefined ? undefined : { record };
  const message = isInexact(sent.record)
    ? "this id is too large for a number, and may have been rounded. Send it as a string"
    : "expected a record's id";
  const rowIssues = template && !row ? [{ path: ["record"], message }] : [];

  function finish(input: JsonObject, result: SchemaResult<Args>): ParseResult {
    if (!result.issues && rowIssues.length === 0) {
      return {
        input: { ...row, ...input },
        output: row ? { ...result.value, ...row } : result.value,
      };
    }
    return { input, problem: describeIssues([...rowIssues, ...(result.issues ?? [])]) };
  }

  const standard = action.params?.["~standard"];
  if (!standard) return finish({}, { value: {} });
  // The schema gets a copy: what it passes through would otherwise be shared with `run`.
  const validate = (input: JsonObject): ReturnType<typeof standard.validate> =>
    standard.validate(structuredClone(input));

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

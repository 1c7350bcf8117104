// The params that an action's `ask` leaves to the person.
import type { JsonObject } from "../../../machines/json.js";
import type { AnyAction, Args } from "../actions/declaration.js";
import { propertiesOf, type SchemaIssue, type SchemaResult, schemaOfParams } from "./schema.js";

export function askedButSent({ ask = [] }: AnyAction, sent: JsonObject): SchemaIssue[] {
  return ask
    .filter((name) => Object.hasOwn(sent, name))
    .map((name) => ({ path: [name], message: "the person supplies this. Leave it out" }));
}

/**
 * Until the person has answered, their params are missing, which is no fault of the caller. A schema
 * then gives no output, so the prompt gets the arguments as they were sent, with the defaults.
 */
export function beforeAnswer(
  { ask = [], params }: AnyAction,
  input: Args,
  result: SchemaResult<Args>,
): SchemaResult<Args> {
  if (!result.issues) return result;
  const issues = result.issues.filter(({ path: [key] = [] }) => {
    return !ask.includes(String(typeof key === "object" ? key.key : key));
  });
  if (issues.length > 0) return { issues };
  const defaults = Object.entries(propertiesOf(schemaOfParams(params)))
    .map(([name, property]) => [name, property.default])
    .filter(([, value]) => value !== undefined);
  return { value: { ...(Object.fromEntries(defaults) as Args), ...input } };
}

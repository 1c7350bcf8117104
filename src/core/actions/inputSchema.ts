import type { JsonObject } from "../../../machines/json.js";
import { propertiesOf, requiredOf, schemaOfParams } from "../args/schema.js";
import { type AnyAction, isRowAction, recordTypeOf, rowParamOf } from "./declaration.js";

/** The schema that a caller sees: the params that are not `hidden`, and a row action's rows. */
export function inputSchemaOf(action: AnyAction, hidden = action.ask): JsonObject {
  const schema = schemaOfParams(action.params);
  if (!isRowAction(action) && !hidden) return schema;
  const id = {
    type: "string",
    description: `The id of the ${recordTypeOf(action) ?? "record"} to act on`,
  };
  const row = isRowAction(action)
    ? { [rowParamOf(action)]: action.many ? { type: "array", items: id } : id }
    : {};
  const properties = { ...row, ...propertiesOf(schema) };
  for (const name of hidden ?? []) delete properties[name];
  const required = [
    ...Object.keys(row),
    ...requiredOf(schema).filter((name) => !hidden?.includes(name)),
  ];
  return { ...schema, properties, required };
}

import type { Json, JsonObject } from "../../../machines/json.js";
import { resolve, toDraft2020 } from "../args/dialect.js";
import { propertiesOf, requiredOf, schemaOfParams } from "../args/schema.js";
import { isObject } from "../json/compare.js";
import { type AnyAction, isRowAction, recordTypeOf, rowParamOf } from "./declaration.js";

/** The schema that a caller sees: the params that are not `hidden`, and a row action's rows. */
export function inputSchemaOf(action: AnyAction, hidden = action.ask): JsonObject {
  const params = schemaOfParams(action.params);
  if (!isRowAction(action) && !hidden) return params;
  const id = {
    type: "string",
    description: `The id of the ${recordTypeOf(action) ?? "record"} to act on`,
  };
  const row: JsonObject = isRowAction(action)
    ? { [rowParamOf(action)]: action.many ? { type: "array", items: id } : id }
    : {};
  // Only the arguments as a whole change. The nested items of a recursive schema stay as declared.
  const root = toDraft2020(params, true);

  /** The branches of a union describe the same object, so they change with it. */
  function reshape(node: Json | undefined, above: unknown[] = []): JsonObject | boolean {
    if (!isObject(node) || above.includes(node)) return node !== false;
    const { $ref, ...schema } = node as JsonObject;
    if (typeof $ref === "string") {
      schema.allOf = [...((schema.allOf ?? []) as Json[]), resolve(root, $ref) ?? true];
    }
    for (const keyword of ["allOf", "anyOf", "oneOf"]) {
      const branches = schema[keyword];
      if (Array.isArray(branches)) {
        schema[keyword] = branches.map((branch) => reshape(branch, [...above, node]));
      }
    }
    const properties = { ...row, ...propertiesOf(schema) };
    for (const name of hidden ?? []) delete properties[name];
    const required = [
      ...Object.keys(row),
      ...requiredOf(schema).filter((name) => !hidden?.includes(name)),
    ];
    return { ...withRoomFor(Object.keys(row), schema), properties, required };
  }
  return reshape(root) as JsonObject;
}

/** The rules for the params' own names, and for their number, must not refuse the added ones. */
function withRoomFor(added: string[], { ...schema }: JsonObject): JsonObject {
  const { propertyNames: names } = schema;
  if (isObject(names) && added.length > 0) {
    schema.propertyNames = Array.isArray(names.enum)
      ? { enum: [...added, ...names.enum] }
      : { anyOf: [{ enum: added }, names] };
  }
  for (const limit of ["minProperties", "maxProperties"]) {
    if (typeof schema[limit] === "number") schema[limit] += added.length;
  }
  return schema;
}

import type { Json, JsonObject } from "../../../machines/json.js";
import { resolve } from "../../pointer.js";
import { toDraft2020 } from "../args/dialect.js";
import { propertiesOf, requiredOf, schemaOfParams } from "../args/schema.js";
import { MAX_MATCHES, type RowParam, rowParamsOf } from "../args/splitRows.js";
import { isObject } from "../json/compare.js";
import { secretParamsOf } from "../secrets/secretParams.js";
import { type AnyAction, recordTypeOf } from "./declaration.js";
import { WHERE } from "./whereSchema.js";

const BRANCHES = ["allOf", "anyOf", "oneOf"];

interface Audience {
  /** The params that are left out. Defaults to those of `ask`. */
  hidden?: readonly string[] | undefined;
  /** `limits.many`. */
  maxRows?: number;
  /** For a prompt, the call's arguments. Only their way of naming the rows is described. */
  sent?: JsonObject;
}

/** The schema that a caller sees: the params that are not `hidden`, and a row action's rows. */
export function inputSchemaOf(
  action: AnyAction,
  { hidden = action.ask, maxRows, sent }: Audience = {},
): JsonObject {
  const params = schemaOfParams(action.params);
  const secret = secretParamsOf(action);
  const hasRowValues =
    ["additionalProperties", ...BRANCHES].some((keyword) => params[keyword]) ||
    Object.keys(propertiesOf(params)).some((name) => !secret.includes(name));
  const names = rowParamsOf(action, sent).filter((name) =>
    sent ? name in sent : name !== "each" || hasRowValues,
  );
  if (names.length === 0 && !hidden) return params;
  const id = {
    type: "string",
    description: `The id of the ${recordTypeOf(action) ?? "record"} to act on`,
  };
  const forms = names.filter((name) => name !== "count");
  const list = { type: "array", ...(maxRows !== undefined && { maxItems: maxRows }) };

  // Providers take no `oneOf` at the root, so the choice between the forms is put in words.
  function rowsFor(schema: JsonObject): JsonObject {
    const values = Object.entries(propertiesOf(schema))
      .filter(([name]) => !secret.includes(name))
      .map(([name, { description: _description, default: _default, ...it }]) => [name, it]);
    const needed = requiredOf(schema).filter((name) => !hidden?.includes(name));
    const all: Record<RowParam, Json> = {
      record: id,
      records: {
        ...list,
        items: id,
        ...(forms.length > 1 && { description: `Give exactly one of ${forms.join(", ")}` }),
      },
      each: {
        ...list,
        description: `Other values for each row. A param beside each is the default${needed.length > 0 ? `. Every row needs ${needed.join(", ")}` : ""}`,
        items: {
          type: "object",
          properties: { record: { type: "string" }, ...Object.fromEntries(values) },
          required: ["record"],
          ...(params.additionalProperties && { additionalProperties: true }),
        },
      },
      where: {
        ...WHERE,
        description: `All rows that match, as in read_page, up to ${MAX_MATCHES}`,
      },
      count: { type: "integer", description: "With where: the number of matches, from read_page" },
    };
    // In a union, only the parts that declare params describe the entries.
    const isBare = values.length === 0 && !schema.additionalProperties;
    const own = isBare ? names.filter((name) => name !== "each") : names;
    return Object.fromEntries(own.map((name) => [name, all[name]]));
  }

  // Only the arguments as a whole change. The nested items of a recursive schema stay as declared.
  const root = toDraft2020(params, true);

  /** The branches of a union describe the same object, so they change with it. */
  function reshape(node: Json | undefined, above: unknown[] = []): JsonObject | boolean {
    if (!isObject(node) || above.includes(node)) return node !== false;
    const { $ref, ...schema } = node as JsonObject;
    if (typeof $ref === "string") {
      schema.allOf = [...((schema.allOf ?? []) as Json[]), resolve(root, $ref) ?? true];
    }
    for (const keyword of BRANCHES) {
      const branches = schema[keyword];
      if (Array.isArray(branches)) {
        schema[keyword] = branches.map((branch) => reshape(branch, [...above, node]));
      }
    }
    // With nothing required, several branches may fit.
    if (names.includes("each") && schema.oneOf && !schema.anyOf) {
      schema.anyOf = schema.oneOf;
      delete schema.oneOf;
    }
    const properties = { ...rowsFor(schema), ...propertiesOf(schema) };
    for (const name of hidden ?? []) delete properties[name];
    const required = [
      ...(forms.length > 1 ? [] : names),
      ...requiredOf(schema).filter(
        (name) => !hidden?.includes(name) && (!names.includes("each") || secret.includes(name)),
      ),
    ];
    return { ...withRoomFor(names, schema), properties, required };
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
  if (typeof schema.maxProperties === "number") schema.maxProperties += added.length;
  // Only one of several forms is given, and `each` may hold all the params.
  if (added.length > 1) delete schema.minProperties;
  else if (typeof schema.minProperties === "number") schema.minProperties += added.length;
  return schema;
}

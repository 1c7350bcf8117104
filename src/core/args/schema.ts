import type { JsonObject } from "../../../machines/json.js";
import { resolve } from "../../pointer.js";
import { isObject } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { toDraft2020 } from "./dialect.js";

export interface SchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

export type SchemaResult<Output> =
  | { readonly value: Output; readonly issues?: undefined }
  | { readonly issues: readonly SchemaIssue[] };

/**
 * A Standard Schema for an object that also gives JSON Schema, as `z.object()` does.
 *
 * @example
 * const params: ParamsSchema = z.object({ text: z.string() });
 */
export interface ParamsSchema<Output extends object = object> {
  readonly "~standard": {
    readonly validate: (value: unknown) => SchemaResult<Output> | Promise<SchemaResult<Output>>;
    readonly jsonSchema: { readonly input: (options: { target: "draft-2020-12" }) => object };
    readonly types?: { readonly output: Output } | undefined;
  };
}

export type OutputOf<Params extends ParamsSchema> = NonNullable<
  Params["~standard"]["types"]
>["output"];

export interface ParsedArgs {
  /** What the schema accepted, before its transforms. An edit starts from this. */
  input: JsonObject;
  /** What `run` gets. */
  output: Record<string, unknown>;
}

export type ParseResult = ParsedArgs | { input: JsonObject; problem: string; params?: string[] };

// Providers want `properties` even when it is empty.
export const NO_PARAMS: JsonObject = { type: "object", properties: {} };

const converted = new WeakMap<ParamsSchema, JsonObject>();

/** Throws, with the remedy, for params that do not give the JSON Schema of an object. */
export function schemaOfParams(params: ParamsSchema | undefined): JsonObject {
  if (params === undefined) return NO_PARAMS;
  const known = converted.get(params);
  if (known) return known;

  const notAnObject = "`params` must be an object schema, such as z.object()";
  const standard = (params as Partial<ParamsSchema> | null)?.["~standard"];
  if (!standard) throw new Error(notAnObject);
  if (!standard.jsonSchema) {
    throw new Error(
      "`params` cannot produce JSON Schema. Use zod 4.2 or later (not zod/mini), or wrap a Valibot schema in toStandardJsonSchema()",
    );
  }
  let schema: JsonObject;
  try {
    const given = standard.jsonSchema.input({ target: "draft-2020-12" }) as JsonObject;
    schema = toDraft2020(withRootInPlace(given));
  } catch (cause) {
    throw new Error(
      `\`params\` must use only types that JSON has, and give JSON Schema 2020-12 (${messageOf(cause)})`,
      {
        cause,
      },
    );
  }
  if (schema.type !== "object") throw new Error(notAnObject);
  schema.properties ??= {};
  converted.set(params, schema);
  return schema;
}

/** The root of a named or lazy schema, such as one with `.meta({ id })`, is only a reference. */
function withRootInPlace(schema: JsonObject): JsonObject {
  // Draft 7 wraps a described reference in an `allOf` of one.
  const { $ref, allOf, ...rest } = schema;
  const [only, another] = (allOf ?? []) as JsonObject[];
  const pointer = $ref ?? only?.$ref;
  if (typeof pointer !== "string" || another) return schema;
  return withRootInPlace({ ...(resolve(schema, pointer) as JsonObject), ...rest });
}

export function propertiesOf(schema: JsonObject): Record<string, JsonObject> {
  return isObject(schema.properties) ? (schema.properties as Record<string, JsonObject>) : {};
}

export function requiredOf(schema: JsonObject): string[] {
  return Array.isArray(schema.required) ? (schema.required as string[]) : [];
}

// Every schema that leaves the core is JSON Schema 2020-12, which WebMCP requires.
import type { Json, JsonObject } from "../../../machines/json.js";
import { resolve } from "../../pointer.js";
import { isObject } from "../json/compare.js";

// The keywords that hold schemas: one or a list of them, and then a map of them by name.
const APPLICATORS =
  /^((all|any|one)Of|not|if|then|else|items|prefixItems|contains|contentSchema|propertyNames|(additional|unevaluated)(Items|Properties))$/;
const NAMED_APPLICATORS = /^(properties|patternProperties|dependentSchemas|dependencies)$/;

/**
 * Rewrites a schema in 2020-12. It may be in draft 7, since a converter can ignore the dialect that
 * it is asked for. Afterwards each local `$ref` names the root or an entry of `$defs`.
 *
 * @param detachesRoot Has references to the root name a copy of it, so that the root may be changed.
 */
export function toDraft2020(root: JsonObject, detachesRoot = false): JsonObject {
  const names = new Map<Json, string>();
  const $defs: JsonObject = {};

  function define(target: Json, wanted: string): string {
    const known = names.get(target);
    if (known) return known;
    // A pointer is a URI, which libraries escape in different ways. This name needs no escape.
    let name = wanted.replace(/[^\w.-]/g, "_");
    while (!name || name in $defs) name += "_";
    names.set(target, name);
    $defs[name] = true;
    const schema = convert(target);
    // The root keeps its identity, which two schemas may not share.
    if (target === root) delete (schema as JsonObject).$id;
    $defs[name] = schema;
    return name;
  }

  function repoint(pointer: string): string {
    const target = pointer === root.$id ? root : resolve(root, pointer);
    if (target === undefined) return pointer;
    if (target === root) return detachesRoot ? `#/$defs/${define(root, "params")}` : "#";
    return `#/$defs/${define(target, pointer.split("/").at(-1) as string)}`;
  }

  function convert(node: Json): Json {
    if (Array.isArray(node)) return node.map(convert);
    if (!isObject(node)) return node;
    const { $schema: _, definitions: __, $defs: ___, ...own } = node;
    return withCurrentKeywords(
      mapValues(own, (value, keyword) => {
        if (keyword === "$ref" && typeof value === "string") return repoint(value);
        if (NAMED_APPLICATORS.test(keyword) && isObject(value)) return mapValues(value, convert);
        return APPLICATORS.test(keyword) ? convert(value) : value;
      }),
    );
  }

  const schema = convert(root) as JsonObject;
  // These may be referred to by an `$id` or an anchor, which stays as it is.
  for (const [name, it] of Object.entries({
    ...asObject(root.definitions),
    ...asObject(root.$defs),
  })) {
    if (isObject(it) && (it.$id ?? it.$anchor ?? it.$dynamicAnchor)) define(it, name);
  }
  return names.size > 0 ? { ...schema, $defs } : schema;
}

function withCurrentKeywords({ additionalItems, dependencies, ...schema }: JsonObject): JsonObject {
  if (Array.isArray(schema.items)) {
    schema.prefixItems = schema.items;
    if (additionalItems === undefined) delete schema.items;
    else schema.items = additionalItems;
  }
  if (typeof schema.$id === "string" && /^#./.test(schema.$id)) {
    schema.$anchor = schema.$id.slice(1);
    delete schema.$id;
  }
  for (const [name, needs] of Object.entries(asObject(dependencies))) {
    const keyword = Array.isArray(needs) ? "dependentRequired" : "dependentSchemas";
    schema[keyword] = { ...asObject(schema[keyword]), [name]: needs };
  }
  // Zod writes an empty tuple or union with an empty list, which is valid in no dialect.
  for (const keyword of ["prefixItems", "anyOf", "oneOf"]) {
    if ((schema[keyword] as Json[] | undefined)?.length !== 0) continue;
    delete schema[keyword];
    if (keyword !== "prefixItems") schema.not = {};
  }
  return schema;
}

function asObject(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

function mapValues(source: JsonObject, map: (value: Json, key: string) => Json): JsonObject {
  return Object.fromEntries(Object.entries(source).map(([key, value]) => [key, map(value, key)]));
}

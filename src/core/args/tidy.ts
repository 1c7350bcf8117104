import type { Json, JsonObject } from "../../../machines/json.js";
import { resolve } from "../../pointer.js";
import { isObject } from "../json/compare.js";
import { isShallowEnough, parseExactly } from "./read.js";
import { propertiesOf, requiredOf } from "./schema.js";

/**
 * Corrects the slips that models make, where the schema leaves one reading: `null` for an optional,
 * and JSON text for a number, boolean, array or object. All else is left for validation to refuse.
 */
export function tidyArgs(args: JsonObject, root: JsonObject): JsonObject {
  function branchesOf(schema: Json | undefined, depth = 0): JsonObject[] {
    if (!isObject(schema) || depth > 16) return [{}];
    const { $ref, anyOf, oneOf, allOf } = schema as JsonObject;
    if (typeof $ref === "string") return branchesOf(resolve(root, $ref), depth + 1);
    // Some libraries wrap a described reference in an `allOf` of one.
    const options = anyOf ?? oneOf ?? (Array.isArray(allOf) && allOf.length === 1 && allOf);
    if (!Array.isArray(options)) return [schema as JsonObject];
    return options.flatMap((option) => branchesOf(option, depth + 1));
  }

  function tidy(sent: Json, schema: Json | undefined): Json {
    const branches = branchesOf(schema);
    const fitsAsSent = branches.some((branch) => fits(sent, branch));
    const value = !fitsAsSent && typeof sent === "string" ? unpack(sent) : sent;
    const [only, another] = branches.filter((branch) => fits(value, branch));
    if (!only) return sent;
    if (another) return value;
    if (Array.isArray(value)) {
      const positions = (only.prefixItems ?? []) as Json[];
      return value.map((item, i) => tidy(item, positions[i] ?? only.items));
    }
    return isObject(value) ? tidyObject(value, only) : value;
  }

  function tidyObject(value: JsonObject, schema: JsonObject): JsonObject {
    const properties = propertiesOf(schema);
    const entries = Object.entries(value).flatMap(([name, sent]): [string, Json][] => {
      if (!Object.hasOwn(properties, name))
        return [[name, tidy(sent, schema.additionalProperties)]];
      const meansAbsent =
        sent === null &&
        !requiredOf(schema).includes(name) &&
        !branchesOf(properties[name]).some((branch) => fits(null, branch));
      return meansAbsent ? [] : [[name, tidy(sent, properties[name])]];
    });
    return Object.fromEntries(entries);
  }

  return tidyObject(args, root);
}

function unpack(text: string): Json {
  try {
    const value = parseExactly(text) as Json;
    // Past the safe integers, the number would be another one than the text says.
    const isExact = typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER;
    return value !== null && typeof value !== "string" && isExact && isShallowEnough(value)
      ? value
      : text;
  } catch {
    return text;
  }
}

/** Whether `value` has the branch's type and, in a tagged union, its tag. */
export function fits(value: Json, branch: JsonObject): boolean {
  if ("const" in branch) return branch.const === value;
  if (Array.isArray(branch.enum)) return branch.enum.includes(value);
  if (branch.type === undefined) return true;
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  if (
    ![branch.type].flat().some((allowed) => (allowed === "integer" ? "number" : allowed) === type)
  ) {
    return false;
  }
  return (
    !isObject(value) ||
    Object.entries(propertiesOf(branch)).every(
      ([name, { const: tag }]) => typeof tag !== "string" || (value[name] ?? tag) === tag,
    )
  );
}

// Finds the arguments that a schema has accepted and then left out.
import type { Json, JsonObject } from "../../../machines/json.js";
import { resolve } from "../../pointer.js";
import { isThenable } from "../attempt.js";
import { isObject, sameJson } from "../json/compare.js";
import { copyJson } from "../json/copyJson.js";
import { toJson } from "../json/toJson.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { propertiesOf, type SchemaIssue, type SchemaResult } from "./schema.js";
import { fits } from "./tidy.js";

// Each trial parses the arguments twice.
const MAX_TRIALS = 25;

/** A key that the JSON Schema does not promise to keep. */
export interface Stray {
  path: string[];
  value: Json;
  /** The keys that the schema names in its place. A union's branch may name this one too. */
  known: string[];
  isNamed: boolean;
}

type Validate = (input: JsonObject) => SchemaResult<object> | Promise<SchemaResult<object>>;

export function unknownKey(path: (string | number)[], known: string[]): SchemaIssue {
  const advice = known.length > 0 ? `Use only ${known.join(", ")}` : "Send none";
  return { path, message: `there is no such ${path.length > 1 ? "key" : "argument"}. ${advice}` };
}

/** The stray keys that `output` does not hold. Of a list's items that look alike, the first stands for all. */
export function findStrays(input: JsonObject, root: JsonObject, output?: unknown): Stray[] {
  const strays = new Map<string, Stray>();
  const places = new Map<string, string>();

  function shapesOf(schema: Json | undefined, depth = 0): JsonObject[] {
    if (!isObject(schema) || depth > 16) return [];
    const { $ref, anyOf = [], oneOf = [], allOf = [], type, properties } = schema as JsonObject;
    const parts = [anyOf, oneOf, allOf, typeof $ref === "string" ? [resolve(root, $ref)] : []];
    const shapes = parts.flat().flatMap((part) => shapesOf(part, depth + 1));
    return (type ?? properties) ? [schema as JsonObject, ...shapes] : shapes;
  }

  function visit(sent: Json, schemas: Json[], kept: unknown, path: string[], place: string): void {
    if (typeof sent !== "object" || sent === null) return;
    const all = [...new Set(schemas.flatMap((schema) => shapesOf(schema)))];
    const shapes = all.filter((shape) => fits(sent, shape));
    const isList = Array.isArray(sent);
    const look = isList ? place : `${place} ${Object.keys(sent).join()}`;
    const here = getOrCreate(places, look, () => `${places.size}.`);
    for (const [key, value] of Object.entries(sent)) {
      const rules = shapes.map((shape) => ruleFor(key, shape, isList));
      const held = (kept as JsonObject | undefined)?.[key];
      const isNamed = rules.some(Boolean);
      // Models send `null` for the keys of a union's other branches.
      const isUnused = value === null && all.some((shape) => ruleFor(key, shape, isList));
      if (!rules.every(Boolean) && !isUnused && !sameJson(held, value) && !strays.has(here + key)) {
        const known = [...new Set(shapes.flatMap((shape) => Object.keys(propertiesOf(shape))))];
        strays.set(here + key, { path: [...path, key], value, known, isNamed });
      }
      visit(value, rules, held, [...path, key], isList ? here : here + key);
    }
  }

  visit(input, [root], output, [], "");
  return [...strays.values()];
}

/** The schema of a key's value, or `false` if the shape has none for it. */
function ruleFor(key: string, shape: JsonObject, isList: boolean): Json {
  if (isList) return (shape.prefixItems as JsonObject | undefined)?.[key] ?? shape.items ?? false;
  const properties = propertiesOf(shape);
  if (Object.hasOwn(properties, key)) return properties[key] as Json;
  return shape.additionalProperties ?? false;
}

/**
 * The strays that had no effect on `output`. JSON Schema cannot tell, because a preprocessor may read
 * a key that it does not name, and a transform may rename one. So the arguments are parsed again,
 * once without the key and once with a wrong value for it.
 */
export function withoutEffect(
  strays: Stray[],
  input: JsonObject,
  output: object,
  validate: Validate,
): Stray[] | Promise<Stray[]> {
  function parse(changed: JsonObject): unknown {
    try {
      const result = validate(changed);
      return isThenable(result) ? Promise.resolve(result).catch(() => {}) : result;
    } catch {
      // The schema has read the wrong value, or missed the key.
      return undefined;
    }
  }

  function conclude(results: unknown[]): Stray[] {
    const [first, ...others] = [{ value: output }, ...results].map(
      (result) => toJson((result as { value?: unknown } | undefined)?.value, Infinity).json,
    );
    const isSame = (trial: unknown): boolean => agrees(first, trial, others.at(-1));
    return strays.filter(({ isNamed }, i) =>
      i < MAX_TRIALS ? others.slice(2 * i, 2 * i + 2).every(isSame) : !isNamed,
    );
  }

  const trials = strays
    .slice(0, MAX_TRIALS)
    .flatMap(({ path }) => [withValue(input, path), withValue(input, path, [null])]);
  const results = [...trials, input].map(parse);
  return results.some(isThenable) ? Promise.all(results).then(conclude) : conclude(results);
}

function withValue(input: JsonObject, path: string[], value?: Json): JsonObject {
  const copy = copyJson(input);
  const parent = path.slice(0, -1).reduce((node, key) => node[key] as JsonObject, copy);
  const key = path.at(-1) as string;
  if (value) parent[key] = value;
  else delete parent[key];
  return copy;
}

/** Leaves out what differs between two parses of the same arguments, such as a default of "now". */
function agrees(first: unknown, trial: unknown, again: unknown): boolean {
  if (sameJson(first, trial)) return true;
  const all = [first, trial, again] as JsonObject[];
  if (!all.every((it) => it && typeof it === "object"))
    return trial !== undefined && !sameJson(first, again);
  const keys = Object.keys({ ...all[0], ...all[1] });
  return keys.every((key) => agrees(all[0]?.[key], all[1]?.[key], all[2]?.[key]));
}

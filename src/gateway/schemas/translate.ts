import { resolve } from "../../pointer.js";
import { isObject } from "../fields.js";
import { choicesOf, translateChoices } from "./choices.js";
import { asOneObject, intersect, propertiesOf } from "./combine.js";
import { annotationsOf, limitsOf, typesOf, withoutAnnotations } from "./keywords.js";
import { type Aliases, aliasOf } from "./names.js";
import { ANYTHING, Inexpressible, listOf, type Schema, unionOf, withNote } from "./schema.js";
import { checkSize, createMeter, MAX_NESTING, TooLarge } from "./size.js";
import { withBareUnions } from "./unions.js";

export interface Translation {
  schema: Schema;
  aliases: Aliases;
}

interface Detail {
  /** How many levels of a recursive schema are written out. */
  levels: number;
  /** A longer enum is replaced by a few of its values. */
  maxChoices: number;
}

const FULL: Detail = { levels: 2, maxChoices: Infinity };
const BRIEF: Detail = { levels: 1, maxChoices: 200 };

/** Where the translation has got to, and what it shares with the rest of the schema. */
interface Place extends Detail {
  root: Schema;
  aliases: Aliases;
  meter: (node: unknown) => void;
  /** As the model would write it, such as `filter.rules[]`. */
  path: string;
  depth: number;
  /** The targets of the references that are being expanded, outermost first. */
  entered: { target: unknown; path: string }[];
}

/**
 * Rewrites a tool's schema in the part of JSON Schema that every provider accepts, or throws
 * `Inexpressible`. What that part cannot say goes into descriptions. The result may therefore
 * accept more than the original, which is safe: the page validates with the app's own schema.
 */
export function translateSchema(root: Schema): Translation {
  try {
    return translateRoot(root, FULL);
  } catch (error) {
    if (error instanceof TooLarge) return translateRoot(root, BRIEF);
    throw error;
  }
}

function translateRoot(root: Schema, detail: Detail): Translation {
  const aliases: Aliases = new Map();
  const entered = [{ target: root, path: "" }];
  const place = { ...detail, root, aliases, meter: createMeter(), path: "", depth: 0, entered };
  const translated = translate(root, place);
  if (!translated) throw new Inexpressible("it requires a param that no value can satisfy");
  const object = asOneObject(translated);
  if (!object) throw new Inexpressible("its schema does not describe an object");
  const schema = withBareUnions(object);
  checkSize(schema);
  return { schema, aliases };
}

/** Gives `undefined` for a schema that accepts nothing, such as `z.never()`. */
function translate(node: unknown, outer: Place, step = ""): Schema | undefined {
  const path = `${outer.path}${step}`.replace(/^\./, "");
  const place = { ...outer, path, depth: outer.depth + 1, entered: [...outer.entered] };
  const schema = flatten(node, place, outer.entered);
  const shape = translateShape(withoutAnnotations(schema), place);
  if (!shape) return undefined;
  const { description: note, ...keywords } = shape;
  return withNote({ ...keywords, ...annotationsOf(schema) }, note);
}

/** Replaces `$ref` and `allOf` by what they stand for, and `oneOf` by `anyOf`. */
function flatten(node: unknown, place: Place, entered: Place["entered"], hops = 0): Schema {
  if (place.depth + hops > MAX_NESTING) throw new TooLarge();
  if (!isObject(node)) return node === false ? { enum: [] } : {};
  place.meter(node);
  const { $ref, allOf, oneOf, not, definitions: _, $defs: __, ...own } = node;
  if (isObject(not) && Object.keys(not).length === 0) return { enum: [] };

  const parts = listOf(allOf).map((part) => flatten(part, place, entered, hops + 1));
  if (Array.isArray(oneOf)) parts.push({ anyOf: oneOf });
  if (typeof $ref === "string") {
    const target = resolve(place.root, $ref);
    // Nothing is fetched.
    if (target === undefined) {
      throw new Inexpressible("its schema has a $ref that does not point to a part of that schema");
    }
    const earlier = entered.filter((entry) => entry.target === target);
    if (earlier[0] && earlier.length >= place.levels) {
      const note = `Has the same shape as ${earlier[0].path || "the arguments as a whole"}.`;
      return withNote({ ...annotationsOf(own), type: (target as Schema).type }, note);
    }
    const entry = { target, path: place.path };
    place.entered.push(entry);
    parts.push(flatten(target, place, [...entered, entry], hops + 1));
  }
  return [...parts, own].reduce(intersect);
}

function translateShape(schema: Schema, place: Place): Schema | undefined {
  const choices = choicesOf(schema);
  if (choices) return translateChoices(choices, place.maxChoices);

  const { anyOf, ...shared } = schema;
  if (Array.isArray(anyOf)) {
    return unionOf(anyOf.map((branch) => translate({ allOf: [shared, branch] }, place)));
  }
  const types = typesOf(schema);
  if (types.length === 0) return ANYTHING;
  return unionOf(types.map((type) => translateType(schema, type, place)));
}

function translateType(schema: Schema, type: string, place: Place): Schema | undefined {
  const base = { type, ...limitsOf(schema, type) };
  if (type === "array") return { ...base, ...translateItems(schema, place) };
  if (type !== "object") return base;
  const members = translateMembers(schema, place);
  return members && { ...base, ...members };
}

/** OpenAI and Gemini want exactly one schema in `items`, so a tuple's order goes into words. */
function translateItems(schema: Schema, place: Place): Schema {
  const [positions, further] = Array.isArray(schema.items)
    ? [schema.items, schema.additionalItems]
    : [listOf(schema.prefixItems), schema.items];
  const fixed = positions.map((item, index) => translate(item, place, `[${index}]`));
  const isFull = fixed.length > 0 && further === undefined;
  const rest = isFull ? undefined : translate(further, place, "[]");

  const items = unionOf([...fixed, rest]);
  if (!items) return { items: { type: "string" }, maxItems: 0 };
  if (fixed.length === 0) return { items };
  place.meter(fixed);
  return { items, description: `The items, in order: ${JSON.stringify(fixed)}` };
}

function translateMembers(schema: Schema, place: Place): Schema | undefined {
  const { additionalProperties, patternProperties, propertyNames } = schema;
  const patterned = Object.values(isObject(patternProperties) ? patternProperties : {});
  const others =
    patterned.length > 0
      ? { anyOf: [...patterned, additionalProperties ?? false] }
      : additionalProperties;
  const keys = flatten(propertyNames, { ...place, entered: [] }, place.entered);

  // Gemini refuses a required name that is not a property, as in a record with an enum for keys.
  const required = new Set(listOf(schema.required).filter((name) => typeof name === "string"));
  const declared = new Map(Object.entries(propertiesOf(schema)));
  for (const name of [...required, ...(choicesOf(keys) ?? [])].map(String)) {
    if (!declared.has(name)) declared.set(name, others);
  }

  const properties: [string, Schema][] = [];
  for (const [name, node] of declared) {
    const alias = aliasOf(name);
    const property = translate(node, place, `.${alias}`);
    if (!property && required.has(name)) return undefined;
    if (!property) continue;
    if (alias !== name) place.aliases.set(alias, name);
    const note = alias !== name && `The page calls this ${JSON.stringify(name)}.`;
    properties.push([alias, withNote(property, note)]);
  }

  const members: Schema = {};
  if (schema.properties || properties.length > 0)
    members.properties = Object.fromEntries(properties);
  if (Array.isArray(schema.required)) members.required = [...required].map(aliasOf);
  if (choicesOf(keys)) members.additionalProperties = false;
  else if (others !== undefined) {
    const isOpen = others === true || (isObject(others) && Object.keys(others).length === 0);
    members.additionalProperties = isOpen || (translate(others, place, ".*") ?? false);
  }
  return withNote(members, typeof keys.pattern === "string" && `Keys match /${keys.pattern}/.`);
}

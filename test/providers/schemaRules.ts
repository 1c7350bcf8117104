import { Ajv2020 } from "ajv/dist/2020.js";
import type { Dialect, Sent } from "./dialects/dialect.ts";

const ajv = new Ajv2020({ strict: false });

/** Each rule gives what is wrong with one node of a schema. */
const anthropic = [
  ({ properties = {} }) =>
    Object.keys(properties).some((name) => !/^[a-zA-Z0-9_.-]{1,64}$/.test(name)) &&
    "a property's name is not allowed",
];
const openai = [
  ({ type, items }) =>
    [type].flat().includes("array") &&
    (typeof items !== "object" || Array.isArray(items)) &&
    "an array has no items",
];
const google = [
  ...openai,
  (node) => node.enum?.includes("") && "an enum holds an empty string",
  (node) => node.enum && ![node.type].flat().includes("string") && "an enum is not of strings",
  ({ type, anyOf }) => !type && !anyOf && "a node has no type",
  ({ required = [], properties = {} }) =>
    required.some((name) => !Object.hasOwn(properties, name)) && "a required name is no property",
];

// Any of the three may be behind an OpenAI-compatible URL, so the others get all the rules.
const RULES = { anthropic, openai, google };
const rulesOf = (name) => RULES[name] ?? [...anthropic, ...google];

/** The first rule that the request's tools break. */
export function schemaFault({ tools }: Pick<Sent, "tools">, { name }: Dialect): string | undefined {
  if (tools.length > 128 && name.startsWith("openai")) return "There are more than 128 tools.";
  for (const { name: tool, schema } of tools) {
    // The Google adapter sends no schema for a tool without params.
    if (schema === undefined && name === "google") continue;
    const fault =
      rootFault(schema) ||
      (name === "anthropic" && !isValid(schema) && "it is not JSON Schema 2020-12") ||
      [...nodesOf(schema)].flatMap((node) => rulesOf(name).map((rule) => rule(node))).find(Boolean);
    if (fault) return `Invalid schema for ${tool}: ${fault}.`;
  }
  return undefined;
}

const isValid = (schema) => ajv.validate("https://json-schema.org/draft/2020-12/schema", schema);

function rootFault(schema) {
  if (schema.type !== "object" || !schema.properties) return "the root is not an object";
  return ["anyOf", "oneOf", "allOf"].some((key) => key in schema) && "the root is a combination";
}

function* nodesOf(node) {
  if (typeof node !== "object") return;
  yield node;
  const { properties, definitions, $defs, items, additionalProperties, anyOf, oneOf, allOf } = node;
  const named = [properties, definitions, $defs].flatMap((map) => Object.values(map ?? {}));
  for (const child of [named, items, additionalProperties, anyOf, oneOf, allOf].flat()) {
    yield* nodesOf(child);
  }
}

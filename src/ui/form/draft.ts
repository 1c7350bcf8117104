import { isObject, propertiesOf, requiredOf } from "../../core/host.js";
import type { Json, JsonObject } from "../../core/index.js";

/** The text of each field that the person has touched. */
export type Draft = ReadonlyMap<string, string>;

export interface Field {
  name: string;
  control: "text" | "number" | "choice" | "json";
  /** The values that a choice offers. */
  choices: Json[];
  required: boolean;
  hint: string | undefined;
  /** Set for a param that takes a file, or a list of files. */
  file: { accept: string; multiple: boolean } | undefined;
}

/** One field for each param, and for each further argument that the schema let through. */
export function fieldsOf(schema: JsonObject, args: JsonObject): Field[] {
  const properties = new Map(Object.entries(propertiesOf(schema)));
  return [...new Set([...properties.keys(), ...Object.keys(args)])].map((name) => {
    const property = properties.get(name) ?? {};
    const nonNull = withoutNull(property);
    const { type, enum: options } = nonNull;
    const listed = Array.isArray(options) ? options : type === "boolean" ? [true, false] : [];
    const choices = listed.length > 0 && nonNull !== property ? [...listed, null] : listed;
    const control = choices.length > 0 ? "choice" : args[name] === null ? "json" : controlFor(type);
    const hint = typeof property.description === "string" ? property.description : undefined;
    const required = requiredOf(schema).includes(name);
    return { name, control, choices, required, hint, file: fileOf(nonNull) };
  });
}

function fileOf(property: JsonObject): Field["file"] {
  const multiple = isObject(property.items);
  const file = multiple ? (property.items as JsonObject) : property;
  if (file.format !== "binary") return undefined;
  const types = [file, file.anyOf ?? []].flat().map((it) => isObject(it) && it.contentMediaType);
  return { accept: types.filter((type) => typeof type === "string").join(","), multiple };
}

function controlFor(type: Json | undefined): Field["control"] {
  if (type === "string") return "text";
  return type === "number" || type === "integer" ? "number" : "json";
}

function withoutNull(property: JsonObject): JsonObject {
  if (!Array.isArray(property.anyOf) || property.type) return property;
  const [only, another] = property.anyOf.filter((it) => !isObject(it) || it.type !== "null");
  return isObject(only) && another === undefined ? only : property;
}

export function textOf({ control }: Field, value: Json | undefined): string {
  if (value === undefined) return "";
  if (control === "text" && typeof value === "string") return value;
  return JSON.stringify(value, null, control === "json" ? 2 : undefined);
}

/** Untouched arguments stay exactly as they were. Text that is no JSON is left to validation. */
export function applyDraft(fields: Field[], args: JsonObject, draft: Draft): JsonObject {
  const entries = fields.flatMap(({ name, control, required }): [string, Json][] => {
    const text = draft.get(name);
    if (text === undefined && Object.hasOwn(args, name)) return [[name, args[name] as Json]];
    if (control === "text") {
      return text || required || Object.hasOwn(args, name) ? [[name, text ?? ""]] : [];
    }
    return text?.trim() ? [[name, parseOrKeep(text)]] : [];
  });
  return Object.fromEntries(entries);
}

function parseOrKeep(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

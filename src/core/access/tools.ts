// Keeps what a caller may not read out of the listing of actions.
import type { Json, JsonObject } from "../../../machines/json.js";
import type { Directory } from "../actions/availability.js";
import { READ_PAGE } from "../actions/checkDeclaration.js";
import type { ActionInfo, Tool } from "../actions/listing.types.js";
import type { Owner } from "../actions/owner.js";
import { isObject, sameJson } from "../json/compare.js";
import { type Access, subjectsOf } from "./access.js";

export const WITHHELD = "the details are withheld by the app's policy";

/** The keywords of a schema that hold values, or may quote them. */
const QUOTING = ["enum", "const", "default", "examples", "title", "description"];

/** Why an action is unavailable, as far as the caller may know. */
export function withholdReason(page: Directory, action: ActionInfo, access?: Access): ActionInfo {
  const { id, reason } = action;
  if (!access || reason === undefined) return action;
  const isHidden = isAboutHidden(page, ownerOf(page, id), access) || access.mentions(reason);
  return isHidden ? { ...action, reason: WITHHELD } : action;
}

export function withholdInTool(page: Directory, tool: Tool, access?: Access): Tool {
  const owner = ownerOf(page, tool.name);
  if (!access || !owner || tool.name === READ_PAGE) return tool;
  return {
    ...tool,
    description: access.mask(tool.description),
    inputSchema: withholdChoices(page, owner, tool.inputSchema, access),
  };
}

/** Gives back the same schema if it has nothing to withhold. */
export function withholdChoices(
  page: Directory,
  owner: Owner,
  schema: JsonObject,
  access: Access,
): JsonObject {
  function without(node: Json, isHidden: (value: Json) => boolean): Json {
    if (Array.isArray(node)) return node.map((it) => without(it, isHidden));
    if (!isObject(node)) return node;
    const entries = Object.entries(node).flatMap(([key, value]): [string, Json][] => {
      // An object under such a key is the schema of a param with that name.
      if (!QUOTING.includes(key) || isObject(value)) return [[key, without(value, isHidden)]];
      return isHidden(value) ? [] : [[key, value]];
    });
    const rest = Object.fromEntries(entries);
    const hasLostChoices = "enum" in node && !("enum" in rest);
    return hasLostChoices
      ? { ...rest, description: "The app's policy withholds the choices" }
      : rest;
  }

  // A control's options come from the page, and its description gives their texts.
  function ofControl(property: Json): Json {
    const hasOptions = JSON.stringify(property).includes('"enum":[');
    const isHidden =
      (hasOptions && isAboutHidden(page, owner, access)) || access.mentions(property);
    return isHidden ? without(property, () => true) : property;
  }

  const controls = Object.entries((schema.properties ?? {}) as JsonObject);
  const shown = owner.element
    ? { ...schema, properties: Object.fromEntries(controls.map(([k, it]) => [k, ofControl(it)])) }
    : (without(schema, access.mentions) as JsonObject);
  return sameJson(shown, schema) ? schema : shown;
}

export function isAboutHidden(page: Directory, owner: Owner | undefined, access: Access): boolean {
  return (owner ? subjectsOf(page, owner.declared) : [undefined]).some(access.hides);
}

export function ownerOf({ registry }: Directory, id: string): Owner | undefined {
  return registry.get(id)?.values().next().value;
}

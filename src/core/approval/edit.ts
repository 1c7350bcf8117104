import type { Json, JsonObject } from "../../../machines/json.js";
import type { Args } from "../actions/declaration.js";
import { inputSchemaOf } from "../actions/inputSchema.js";
import { actionOf } from "../actions/owner.js";
import type { ParsedArgs } from "../args/parse.js";
import { readArgs, type SentArgs } from "../args/read.js";
import { rowIn } from "../args/rowIn.js";
import { propertiesOf } from "../args/schema.js";
import { rowParamsOf } from "../args/splitRows.js";
import type { ValidCall } from "../call/call.js";
import { isObject, sameJson } from "../json/compare.js";
import { toJson } from "../json/toJson.js";

type Held = ValidCall["held"];

/** The arguments as the person sees them: what was sent and counts, and the defaults. */
export function editableArgs(held: Held): JsonObject {
  const { input, output } = held.args;
  const properties = propertiesOf(inputSchemaOf(actionOf(held.found.owner)));
  const counted = Object.entries(input).filter(
    ([name, value]) =>
      value !== null || Object.hasOwn(properties, name) || Object.hasOwn(output, name),
  );
  return toJson({ ...Object.fromEntries(counted), ...defaultsOf(held) }, Infinity)
    .json as JsonObject;
}

/** An answer to `ask` is checked like an edit, even if it is empty. */
export function isEdit(held: Held, given: unknown, limit: number): boolean {
  if (held.found.owner.declared.ask?.length) return true;
  return given !== undefined && !sameJson(readArgs(given, limit).value, editableArgs(held));
}

/** Takes what the person supplied apart from the rest. An answer with nothing else edits nothing. */
export function readEdit(held: Held, given: unknown, limit: number): SentArgs {
  const { ask = [] } = held.found.owner.declared;
  if (held.found.args) return refused("An undo has no arguments to edit");
  if (ask.length === 0) return readOwnEdit(held, given, limit);

  const entries = Object.entries((isObject(given) ? given : readArgs(given, limit).value) ?? {});
  const others = entries.filter(([name]) => !ask.includes(name));
  const edit = readOwnEdit(
    held,
    others.length > 0 ? Object.fromEntries(others) : editableArgs(held),
    limit,
  );
  const supplied = Object.fromEntries(entries.filter(([name]) => ask.includes(name)));
  return edit.value ? { value: edit.value, supplied } : edit;
}

function refused(problem: string): SentArgs {
  return { problem: `${problem}. Decline this call instead`, overLimit: false };
}

/** An edit keeps the rows, and leaves a default that the person did not touch to the schema. */
function readOwnEdit(held: Held, given: unknown, limit: number): SentArgs {
  const edit = readArgs(given, limit);
  if (!edit.value) return edit;
  const { row } = held.found;
  const { input } = held.args;
  const names = held.rows ? rowParamsOf(held.found.owner.declared, input) : [];
  const rows = Object.fromEntries(
    names.filter((it) => it in input).map((it) => [it, input[it] as Json]),
  );
  if (row !== undefined && (rowIn(edit.value) ?? row) !== row)
    return refused("record: the row cannot be changed");
  for (const name of names) {
    // The values inside `each` may be edited.
    const [was, is] = [input[name], edit.value[name] ?? input[name]].map((list) =>
      name === "each" && Array.isArray(list) ? list.map((it) => rowIn(it as JsonObject)) : list,
    );
    if (!sameJson(was, is)) return refused(`${name}: the rows cannot be changed`);
  }
  const shown = editableArgs(held);
  const touched = Object.entries(edit.value).filter(
    ([name, value]) => Object.hasOwn(held.args.input, name) || !sameJson(value, shown[name]),
  );
  return {
    value: {
      ...rows,
      ...Object.fromEntries(touched),
      ...(row !== undefined && { record: row }),
    },
  };
}

/** A default may be computed anew at each parse. An edit keeps the one that the person saw. */
export function withShownDefaults(held: Held, { input, output }: ParsedArgs): ParsedArgs {
  const kept = Object.entries(defaultsOf(held)).filter(([name]) => !Object.hasOwn(input, name));
  return { input, output: kept.length > 0 ? { ...output, ...Object.fromEntries(kept) } : output };
}

/** The arguments that the schema filled in. */
function defaultsOf({ found, args: { input, output } }: Held): Args {
  const defaults = Object.entries(propertiesOf(inputSchemaOf(actionOf(found.owner))))
    .filter(([name, property]) => !Object.hasOwn(input, name) && property.default !== undefined)
    .map(([name]) => [name, output[name]]);
  return Object.fromEntries(defaults) as Args;
}

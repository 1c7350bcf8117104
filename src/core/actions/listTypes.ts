// Each type's fields, for the overview. It makes no request, so it knows only the rows at hand.
import type { JsonObject } from "../../../machines/json.js";
import { momentOf } from "../query/dates.js";
import { getOrCreate } from "../records/getOrCreate.js";
import type { Slice } from "../records/slice.js";
import { referencesOf, typed } from "../records/source.js";
import type { Resource } from "../resources/resource.js";
import type { Listed } from "./listing.js";

const MAX_FIELDS = 50;
const UNKNOWN = "unknown";

/** The type of each field, by its name. */
type FieldTypes = Map<string, string>;

const fetched = new WeakMap<Resource, Map<string, FieldTypes>>();

/** By the type's name too, since a hook keeps its resource when that changes. */
function fetchedOf(resource: Resource): FieldTypes {
  const byType = fetched.get(resource) ?? new Map<string, FieldTypes>();
  fetched.set(resource, byType);
  return getOrCreate(byType, resource.type, () => new Map());
}

/** Keeps what the rows of a read have shown, for later overviews. */
export function noteFieldTypes(resource: Resource, rows: readonly { fields: JsonObject }[]): void {
  const types = fetchedOf(resource);
  for (const { fields } of rows) learn(types, fields);
}

export function listTypes({ records, resources }: Listed, slices: readonly Slice[]): object[] {
  const all = new Map<string | undefined, { types: FieldTypes; references: object }>();
  const entryOf = (type: string | undefined): { types: FieldTypes; references: object } =>
    getOrCreate(all, type, () => ({ types: new Map(), references: {} }));

  for (const resource of resources.values())
    entryOf(resource.type).types = new Map(fetchedOf(resource));
  for (const { type, rows } of slices) {
    const { types } = entryOf(type);
    for (const row of rows) learn(types, row);
  }
  for (const options of [...resources.values(), ...[...records].map((it) => it.options)])
    Object.assign(entryOf(options.type).references, referencesOf(options));
  for (const resource of resources.values()) {
    const { types } = entryOf(resource.type);
    for (const name of namesOf(resource)) getOrCreate(types, name, () => UNKNOWN);
  }

  return [...all]
    .filter(([, { types }]) => types.size > 0)
    .map(([type, { types, references }]) => ({
      ...typed(type),
      fields: Object.fromEntries([...types].slice(0, MAX_FIELDS)),
      ...(types.size > MAX_FIELDS && { omittedFields: types.size - MAX_FIELDS }),
      ...(Object.keys(references).length > 0 && { references }),
    }));
}

function learn(types: FieldTypes, row: JsonObject | undefined): void {
  for (const name in row) {
    if ((types.get(name) ?? UNKNOWN) !== UNKNOWN) continue;
    const value = row[name];
    const isDate = typeof value === "string" && value[4] === "-" && momentOf(value);
    const type = isDate ? "date" : Array.isArray(value) ? "list" : typeof value;
    types.set(name, value === null ? UNKNOWN : type);
  }
}

/** The rows at hand may lack a field, but most `fields` functions give their names for an empty item. */
function namesOf({ fields }: Resource): string[] {
  try {
    return Object.keys(fields({})).filter((name) => name !== "id");
  } catch {
    return [];
  }
}

import type { Json, JsonObject } from "../../../machines/json.js";
import { toJson } from "../json/toJson.js";
import { getOrCreate } from "../records/getOrCreate.js";
import { idOfKey } from "../records/keys.js";
import type { MergedRecords } from "../records/merge.js";
import type { Secrets } from "../secrets/secrets.js";
import { type Column, type Dataset, namedFields, type Query } from "./query.js";

/**
 * The records of `all` that a query is about. A cell is masked before anything is compared with
 * it or added to it, so no answer depends on a secret.
 */
export function datasetOf(all: MergedRecords[], query: Query, secrets: Secrets): Dataset {
  secrets.vault?.trace();
  const lists = listsFor(query, all);
  const keys = joined(lists.map((list) => list.keys));
  const rows = joined(lists.map((list) => list.rows));
  const hasLabels =
    lists.some((list) => list.labelOfKey) && !rows.some((row) => Object.hasOwn(row, "label"));
  const columns = new Map<string, Column>();
  const typeAt = masked((position) => listAt(position).type ?? null, "type", secrets);

  function listAt(position: number): MergedRecords {
    let end = 0;
    return lists.find((list) => position < (end += list.rows.length)) as MergedRecords;
  }

  function unmasked(field: string): Column {
    if (field === "id") return (position) => idOfKey(keys[position] as string);
    if (field === "label" && hasLabels) {
      return (position) => listAt(position).labelOfKey?.(keys[position] as string) ?? null;
    }
    // Only names such as "constructor" need the slower look-up.
    if (!(field in Object.prototype)) return (position) => rows[position]?.[field] ?? null;
    return (position) => Object.getOwnPropertyDescriptor(rows[position], field)?.value ?? null;
  }

  function column(field: string): Column {
    return getOrCreate(columns, field, () => masked(unmasked(field), field, secrets));
  }

  function fieldsOf(positions: readonly number[]): string[] {
    const fields = new Set(hasLabels ? ["label"] : []);
    for (const position of positions) for (const field in rows[position]) fields.add(field);
    return [...fields].filter((field) => !holdsSecret(field, secrets));
  }

  function valuesAt(position: number): Json[] {
    const fields = ["id", "label", ...Object.keys(rows[position] as JsonObject)];
    return [typeAt(position), ...fields.map((field) => column(field)(position))];
  }

  return {
    size: rows.length,
    column,
    holdsIds: (field) =>
      field === "id" || lists.some(({ references }) => Object.hasOwn(references, field)),
    fieldsOf,
    valuesAt,
    ...(lists.length > 1 && { typeColumn: typeAt }),
    ...(lists.some(({ isPartial }) => isPartial) && { partial: extentOf(lists, rows.length) }),
  };
}

export function holdsSecret(name: string, { quote }: Secrets): boolean {
  return quote(name, Infinity) !== name;
}

/** A question about `status` is not about customers, who have none, though none of them is "paid". */
function listsFor(query: Query, lists: MergedRecords[]): MergedRecords[] {
  const fields = namedFields(query)
    .filter(({ argument, field }) => argument !== "fields" && field !== "id" && field !== "label")
    .map(({ field }) => field);
  if (lists.length < 2 || fields.length === 0) return lists;
  const hasField = (row: JsonObject): boolean => fields.some((field) => Object.hasOwn(row, field));
  // A list with nothing loaded stays, so that the answer says that it is partial.
  return lists.filter(({ rows }) => rows.length === 0 || rows.some(hasField));
}

function joined<Item>(lists: (readonly Item[])[]): readonly Item[] {
  return lists.length === 1 ? (lists[0] as Item[]) : ([] as Item[]).concat(...lists);
}

function extentOf(lists: MergedRecords[], loaded: number): NonNullable<Dataset["partial"]> {
  const total = lists.reduce((sum, list) => sum + (list.total ?? NaN), 0);
  return { loaded, ...(total > loaded && { total }) };
}

function masked(cellAt: Column, field: string, { vault }: Secrets): Column {
  if (!vault) return cellAt;
  const known = new Map<Json, Json>();
  return (position) => {
    const cell = cellAt(position);
    return getOrCreate(known, cell, () =>
      typeof cell === "string" || typeof cell === "number"
        ? vault.mask(cell, field, "cell")
        : (toJson(cell, Infinity, (leaf, key) => vault.mask(leaf, key, "cell")).json ?? null),
    );
  };
}

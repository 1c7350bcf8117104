import type { RecordInfo } from "../actions/listing.types.js";
import { datasetOf } from "../query/dataset.js";
import type { Dataset, Query } from "../query/query.js";
import { containsText } from "../query/values.js";
import { MASK } from "../secrets/secrets.js";
import type { Reading } from "./resource.js";

/** Fetched rows, in the form that queries over the page's own records use. */
export function asDataset(
  {
    resource,
    secrets,
  }: Pick<Reading, "secrets"> & {
    resource: { type: string; label?: unknown; references?: object | undefined };
  },
  rows: readonly RecordInfo[],
): Dataset {
  const labels = resource.label ? new Map(rows.map(({ id, label }) => [id, label])) : undefined;
  const list = {
    type: resource.type,
    keys: rows.map(({ id }) => id),
    rows: rows.map(({ fields }) => fields),
    labelOfKey: labels && ((id: string) => labels.get(id)),
    references: resource.references ?? {},
    isPartial: false,
    total: rows.length,
  };
  return datasetOf([list], {}, secrets);
}

/**
 * The server compares real values. If a masked one could meet `ne` or a bound here, whether its
 * record came back would tell a caller something about the secret.
 */
export function withoutMaskedMatches(
  reading: Reading,
  rows: RecordInfo[],
  { where = [] }: Query,
): RecordInfo[] {
  if (!reading.secrets.vault) return rows;
  const { column } = asDataset(reading, rows);
  const compared = where
    .filter(({ op }) => op !== "eq" && op !== "in" && op !== "contains")
    .map(({ field }) => column(field));
  return rows.filter((_, position) =>
    compared.every((cellAt) => !containsText(cellAt(position), MASK)),
  );
}

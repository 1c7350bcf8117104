// Many an API lists records in a short form, and gives all their fields only one record at a time.
// A field that the list leaves out must not pass for an empty one.
import type { RaRecord } from "ra-core";
import { getRecord } from "./getRecords.js";
import { listedFields } from "./options.js";
import { mapRequests, type Table } from "./Table.js";

/** If none of the records has some listed field, `getOne` is asked once whether it gives that field. */
export async function findDetailFields(
  table: Table,
  records: readonly RaRecord[],
  signal: AbortSignal,
): Promise<void> {
  const { options, isOnlyInDetail } = table;
  const absent = options.fields.filter(
    (field) => !isOnlyInDetail.has(field) && records.every((record) => !(field in record)),
  );
  if (!records[0] || absent.length === 0) return;
  // An app that has only lists may have no `getOne`.
  const whole = await getRecord(table, String(records[0].id), signal).catch(() => undefined);
  signal.throwIfAborted();
  if (whole) for (const field of absent) isOnlyInDetail.set(field, field in whole);
}

/** The same records, of which those in the short form are fetched again with `getOne`. */
export async function withDetailFields(
  table: Table,
  records: readonly RaRecord[],
  signal: AbortSignal,
): Promise<RaRecord[]> {
  await findDetailFields(table, records, signal);
  const whole = await mapRequests(records, async (record) =>
    table.options.fields.some((field) => isLeftOut(table, record, field))
      ? getRecord(table, String(record.id), signal)
      : record,
  );
  return whole.filter((record) => record !== undefined);
}

/** Without the fields that were left out, so that a query which names one is refused. */
export function knownFields(table: Table, record: RaRecord): Record<string, unknown> {
  const listed = Object.entries(listedFields(table.options, record));
  return Object.fromEntries(listed.filter(([field]) => !isLeftOut(table, record, field)));
}

/**
 * For a row of the list on the screen, which is read with no request. Any field that it lacks may
 * have been left out, and a save copies the detail fields into that one row.
 */
export function rowFields(table: Table, record: RaRecord): Record<string, unknown> {
  const listed = Object.entries(listedFields(table.options, record));
  return Object.fromEntries(
    listed.filter(([field]) => field in record && !table.isOnlyInDetail.get(field)),
  );
}

function isLeftOut({ isOnlyInDetail }: Table, record: RaRecord, field: string): boolean {
  return isOnlyInDetail.get(field) === true && !(field in record);
}

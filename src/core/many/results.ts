import type { ReceiptError } from "../../../machines/receipt.js";
import type { ParsedArgs } from "../args/parse.js";
import type { Report, Rows, ValidCall } from "../call/call.js";

/** What one row's callbacks get: the call's arguments, with `record` in the place of `records`. */
export function argsOfRow({ held }: ValidCall, record: string): ParsedArgs {
  const { records: _records, ...own } = held.args.output;
  return { input: {}, output: { ...own, record } };
}

export function failRow(rows: Rows, id: string, error: ReceiptError): void {
  rows.open.delete(id);
  rows.failures.set(id, error);
}

/** The rows that are still open by now have succeeded. */
export function reportOf(
  type: "rows.done" | "rows.refused",
  { all, open, failures, calls }: Rows,
): Report {
  const failed = all.flatMap((id) => {
    const error = failures.get(id);
    return error ? { id, code: error.code, message: error.message } : [];
  });
  const ran = [...calls.values()].some(({ info: { receipt } }) => receipt?.ran !== false);
  const message = `${failed.length} of ${all.length} rows failed, and \`rows\` says why. Do not repeat the rows that succeeded.`;
  return {
    type,
    ran,
    extras: { rows: { ok: open.size, failed } },
    ...(failed.length > 0 && { error: { code: "ROWS_FAILED", message } }),
  };
}

import type { ReceiptError, ReceiptExtras } from "../../../machines/receipt.js";
import type { Secrets } from "../secrets/secrets.js";

const MAX_TEXT = 300;
const MAX_NAME = 64;
const MAX_FIELDS = 50;
const MAX_MESSAGE = 2_000;
const MAX_FAILED_ROWS = 50;
const MAX_NOTICES = 10;

/** Masks and bounds an error that an action made itself, such as that of a rejected form. */
export function admitError(
  { code, message, fields }: ReceiptError,
  { quote }: Secrets,
): ReceiptError {
  const entries = Object.entries(fields ?? {})
    .slice(0, MAX_FIELDS)
    .map(([name, error]): [string, string] => [quote(name, MAX_NAME), quote(error, MAX_TEXT)]);
  return {
    code,
    message: quote(message, MAX_MESSAGE),
    ...(fields && { fields: Object.fromEntries(entries) }),
  };
}

export function admitRows({ rows }: ReceiptExtras, { quote }: Secrets): ReceiptExtras {
  if (!rows) return {};
  const failed = rows.failed.slice(0, MAX_FAILED_ROWS).map(({ id, code, message }) => ({
    id: quote(id, MAX_TEXT, "id"),
    code,
    message: quote(message, MAX_TEXT),
  }));
  const omitted = rows.failed.slice(MAX_FAILED_ROWS).map(({ id }) => quote(id, MAX_NAME, "id"));
  return { rows: { ok: rows.ok, failed, ...(omitted.length > 0 && { omitted }) } };
}

/** Keeps the last notices, because the result comes after the reports of progress. */
export function admitNotices(all: string[], { quote }: Secrets, warnings: Set<string>): string[] {
  if (all.length > MAX_NOTICES) warnings.add(`Only the last ${MAX_NOTICES} notices are listed.`);
  return all.slice(-MAX_NOTICES).map((notice) => quote(notice, MAX_TEXT));
}

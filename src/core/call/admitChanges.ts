import type { Json } from "../../../machines/json.js";
import type { Changes, ReceiptExtras, RecordChanges } from "../../../machines/receipt.js";
import type { FieldValues } from "../records/changes.js";
import type { Secrets } from "../secrets/secrets.js";
import { admitNotices } from "./admitFeedback.js";
import type { CallChanges } from "./call.js";

const MAX_TEXT = 200;
const MAX_FIELDS = 50;
const MAX_FIELD_NAMES = 1_000;

/** Masks a diff and cuts its texts, in that order, so that a cut leaves no part of a secret. */
export function admitChanges(
  changes: CallChanges,
  secrets: Secrets,
): { changed: Changes; warnings: string[]; extras?: ReceiptExtras } {
  const { records, state } = changes.changed;
  const warnings = new Set(changes.warnings.map((it) => secrets.quote(it, 2 * MAX_TEXT)));

  function brief(value: Json): Json {
    const { json = null, cut } = secrets.toJson(value, MAX_TEXT);
    if (cut) warnings.add(`Some \`from\` and \`to\` values were cut to ${MAX_TEXT} characters.`);
    return json;
  }

  function move<Move extends { from: Json; to: Json }>(change: Move): Move {
    return { ...named(change, secrets), from: brief(change.from), to: brief(change.to) };
  }

  function update(raw: RecordChanges["updated"][number]): typeof raw {
    const record = named(raw, secrets);
    let room = MAX_FIELD_NAMES;
    const fields = raw.fields
      .slice(0, MAX_FIELDS)
      .map((field) => secrets.quote(field, MAX_TEXT))
      .filter((field) => (room -= field.length) >= 0);
    const omitted = raw.fields.length - fields.length;
    if (omitted > 0) warnings.add(`${omitted} more fields of "${record.id}" are left out.`);
    return { ...record, fields };
  }

  const changed: Changes = {
    ...changes.changed,
    ...(records && {
      records: {
        ...records,
        added: records.added.map((record) => named(record, secrets)),
        removed: records.removed.map((record) => named(record, secrets)),
        updated: records.updated.map(update),
        ...(records.viewChanged && { viewChanged: records.viewChanged.map(move) }),
      },
    }),
    ...(state && { state: state.map(move) }),
  };
  const notices = admitNotices(changes.notices, secrets, warnings);
  return { changed, warnings: [...warnings], ...(notices.length > 0 && { extras: { notices } }) };
}

/** The old and new values that the devtools show. */
export function admitValues(values: FieldValues[], secrets: Secrets): FieldValues[] {
  return values.map((change) => ({
    ...named(change, secrets),
    from: secrets.toJson(change.from, MAX_TEXT).json,
    to: secrets.toJson(change.to, MAX_TEXT).json,
  }));
}

/** Masks and cuts the texts that say what an entry is about. */
function named<Entry extends object>(entry: Entry, secrets: Secrets): Entry {
  const copy = { ...entry } as Record<string, unknown>;
  for (const key of ["type", "id", "label", "key", "field"]) {
    const text = copy[key];
    if (typeof text === "string") copy[key] = secrets.quote(text, MAX_TEXT, key);
  }
  return copy as Entry;
}

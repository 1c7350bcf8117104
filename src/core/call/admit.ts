// All that a call gives out passes through this file. Here its secrets are masked and its texts are
// cut, in that order, so that a cut leaves no part of a secret.
import type { CallEvent } from "../../../machines/call.types.js";
import { toMessage } from "../../../machines/explain.js";
import type { Json, JsonObject } from "../../../machines/json.js";
import type {
  Changes,
  FieldMoves,
  ReceiptAction,
  ReceiptError,
  ReceiptExtras,
  RecordChanges,
} from "../../../machines/receipt.js";
import type { Cause, Refusal } from "../../../machines/refusal.js";
import type { Answers } from "../../../machines/requests.js";
import { READ_PAGE } from "../actions/checkDeclaration.js";
import type { Args } from "../actions/declaration.js";
import { isObject } from "../json/compare.js";
import { toJson } from "../json/toJson.js";
import type { FieldValues } from "../records/changes.js";
import type { Runtime } from "../runtime.js";
import { secretParamsOf } from "../secrets/secretParams.js";
import { MASK, type Secrets } from "../secrets/secrets.js";
import type { Call, CallChanges, Details, Report } from "./call.js";

type AdmitNeeds = Pick<Runtime, "secrets" | "limits">;
type Row = NonNullable<Details["rows"]>["list"][number];
type Texts = Cause & { type: string; expect: string; params: string[]; action: ReceiptAction };

// In characters.
const MAX_NAME = 64;
const MAX_TEXT = 200;
const MAX_FEEDBACK = 300;
const MAX_FIELD_NAMES = 1_000;
const MAX_VALUES = 6_000;
const MAX_SCHEMA_ISSUES = 2_000;

const MAX_FIELDS = 50;
const MAX_FAILED_ROWS = 50;
const MAX_NOTICES = 10;

/** Turns a stage's report into events for the chart, and so for the inspector and the receipt. */
export function admit(report: Report, call: Call, runtime: AdmitNeeds): CallEvent[] {
  const { secrets } = runtime;
  switch (report.type) {
    case "args.valid":
      return admitArgs(report.args, call, runtime);
    case "run.returned":
      return admitResult(report.result, call, runtime);
    case "run.rejected":
    case "outcome.rejected": {
      const error = report.error && admitError(report.error, secrets);
      return [{ ...admitTexts(report, secrets), ...(error && { error }) }];
    }
    case "expect.unmet":
      return admitUnmet(admitTexts(report, secrets), call);
    case "rows.done":
    case "rows.refused":
      return [{ ...report, ...admitRows(report, runtime) }];
    case "diff.done":
      return [
        {
          type: report.type,
          ...admitChanges(report, secrets),
          ...(report.canUndo && { undo: call.callId }),
        },
      ];
    default:
      return [admitTexts(report, secrets)];
  }
}

/** For an event that holds only texts, of the call's chart or of one that works for it. */
export function admitTexts<Event extends object>(given: Event, secrets: Secrets): Event {
  const event: Event & Partial<Texts> = { ...given };
  const limit = event.type === "args.invalid" ? MAX_SCHEMA_ISSUES : undefined;
  if (event.detail) event.detail = secrets.quote(event.detail, limit);
  if (event.appReason) event.appReason = secrets.quote(event.appReason, MAX_FEEDBACK);
  if (event.params) event.params = event.params.map((name) => secrets.quote(name, MAX_NAME));
  if (event.expect) event.expect = secrets.quote(event.expect);
  if (event.action) event.action = admitAction(event.action, secrets);
  return event;
}

export function admitAnswers({ refusal, aside, ...rest }: Answers, secrets: Secrets): Answers {
  const masked = (it: Refusal | undefined): Refusal | undefined =>
    it && { ...it, detail: secrets.quote(it.detail, MAX_TEXT) };
  return { ...rest, refusal: masked(refusal), aside: masked(aside) };
}

/** A row's id is part of its call's `callId`, which the inspector shows. */
export function admitId(id: string, secrets: Secrets): string {
  return secrets.quote(id, MAX_TEXT, "id");
}

export function admitDetails(
  { label, values, attempt, late, lateCause, rows }: Details,
  secrets: Secrets,
): Details {
  const admitValues = (change: FieldValues): FieldValues => ({
    ...named(change, secrets),
    from: secrets.toJson(change.from, MAX_TEXT).json,
    to: secrets.toJson(change.to, MAX_TEXT).json,
  });
  const admitRow = ({ id, label, status, code, reason, appReason = "" }: Row): Row => ({
    ...named({ id, ...(label !== undefined && { label }), status, code }, secrets),
    ...(reason && { reason: secrets.quote(reason, MAX_FEEDBACK) }),
    ...((reason || appReason) && { appReason: secrets.quote(appReason, MAX_FEEDBACK) }),
  });
  return {
    ...(lateCause && { lateCause: admitTexts(lateCause, secrets) }),
    ...(rows && { rows: { ...rows, list: rows.list.slice(0, MAX_FAILED_ROWS).map(admitRow) } }),
    ...(label !== undefined && { label: secrets.quote(label) }),
    ...(late && { late: { ...late, message: secrets.quote(late.message) } }),
    ...(values && { values: values.map(admitValues) }),
    ...(attempt && { attempt: attempt.map(admitValues) }),
  };
}

function admitAction({ id, description, record }: ReceiptAction, secrets: Secrets): ReceiptAction {
  return {
    id,
    ...(description !== undefined && { description: secrets.quote(description) }),
    ...(record !== undefined && { record: secrets.quote(record, MAX_TEXT, "record") }),
  };
}

function admitArgs(
  given: Args,
  { actor, held }: Call,
  { secrets, limits }: AdmitNeeds,
): CallEvent[] {
  // An edit goes into the receipt, which is bounded more tightly than a call's arguments.
  const isEdit = actor.getSnapshot().value !== "validate";
  const args = { ...given };
  for (const name of secretParamsOf(held.found?.owner.declared))
    if (name in args) args[name] = MASK;
  const { json, cut } = secrets.toJson(args, isEdit ? limits.data : limits.args);
  const valid: CallEvent = { type: "args.valid", args: isObject(json) ? (json as JsonObject) : {} };
  const detail = `The edited arguments were cut to ${limits.data} characters in this receipt.`;
  return isEdit && cut ? [{ type: "warning", detail }, valid] : [valid];
}

function admitResult(
  result: unknown,
  { actionId, held }: Call,
  { secrets, limits }: AdmitNeeds,
): CallEvent[] {
  const limit = held.found?.owner.declared.dataLimit ?? limits.data;
  // `read_page` masks each entry before it searches and measures it, and its counts are no secrets.
  const convert = actionId === READ_PAGE ? toJson : secrets.toJson;
  const { json: data, cut } = convert(result, limit);
  const returned: CallEvent = { type: "run.returned", ...(data !== undefined && { data }) };
  const detail = `The data was cut to ${limit} characters.`;
  return cut ? [{ type: "warning", detail }, returned] : [returned];
}

/** For an error that an action made itself, such as that of a rejected form. */
function admitError({ code, message, fields }: ReceiptError, { quote }: Secrets): ReceiptError {
  const entries = Object.entries(fields ?? {})
    .slice(0, MAX_FIELDS)
    .map(([name, error]): [string, string] => [quote(name, MAX_NAME), quote(error, MAX_FEEDBACK)]);
  return {
    code,
    // The advice is added after the cut, so that it is never lost.
    message: toMessage([quote(message), "Correct the arguments and call again."]),
    ...(fields && { fields: Object.fromEntries(entries) }),
  };
}

/** A poll's repeated "not yet" would only flood the inspector. */
function admitUnmet(event: CallEvent & { detail?: string }, { actor, facts }: Call): CallEvent[] {
  const { problem, doubt } = facts();
  const isRepeat = (event.detail ?? null) === problem && !doubt;
  return isRepeat && !actor.getSnapshot().matches({ awaitExpect: "lastCheck" }) ? [] : [event];
}

function admitRows(
  { extras: { rows }, error }: { extras: ReceiptExtras; error?: ReceiptError },
  { secrets, limits }: AdmitNeeds,
): { extras?: ReceiptExtras; error?: ReceiptError } {
  if (!rows) return {};
  const { quote } = secrets;
  // The rows that were never sent come last and share one message, so a long list shows only the first.
  const rest = [...rows.failed];
  const unsent = rest.splice(
    rest.length > MAX_FAILED_ROWS ? rest.length - (rows.notSent ?? 0) : Infinity,
  );
  const first = unsent.splice(0, 1);
  const failed = [...rest.splice(0, MAX_FAILED_ROWS - first.length), ...first].map((row) => ({
    ...named(row, secrets),
    message: quote(row.message, MAX_FEEDBACK),
  }));
  const omitted = [...rest, ...unsent]
    .slice(0, limits.many)
    .map(({ id }) => quote(id, MAX_NAME, "id"));
  return {
    extras: { rows: { ...rows, failed, ...(omitted.length > 0 && { omitted }) } },
    ...(error && { error: { ...error, message: quote(error.message) } }),
  };
}

export function admitChanges(
  changes: CallChanges,
  secrets: Secrets,
): { changed: Changes; warnings: string[]; extras?: ReceiptExtras } {
  const { records, state } = changes.changed;
  secrets.vault?.trace();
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
    return { ...record, fields, ...(raw.values && movesOf(raw.values)) };
  }

  let roomForValues = MAX_VALUES;
  function movesOf(raw: FieldMoves): { values?: FieldMoves } {
    const moves = Object.entries(raw).map(([name, [from, to]]) => [
      secrets.quote(name, MAX_TEXT),
      [brief(from), brief(to)],
    ]);
    const values = Object.fromEntries(moves) as FieldMoves;
    if ((roomForValues -= JSON.stringify(values).length) >= 0) return { values };
    warnings.add("Some records' old and new values are left out.");
    return {};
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

/** Keeps the last notices, because the result comes after the reports of progress. */
function admitNotices(all: string[], { quote }: Secrets, warnings: Set<string>): string[] {
  if (all.length > MAX_NOTICES) warnings.add(`Only the last ${MAX_NOTICES} notices are listed.`);
  return all.slice(-MAX_NOTICES).map((notice) => quote(notice, MAX_FEEDBACK));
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

// Keeps what a caller may not read out of its receipts. The history keeps them whole.
import { errorOf } from "../../../machines/call.setup.js";
import { type ChartCode, toMessage } from "../../../machines/explain.js";
import type { Changes, ErrorCode, Receipt, ReceiptError } from "../../../machines/receipt.js";
import { doubtsAbout } from "../../../machines/warnings.js";
import { READ_PAGE } from "../actions/checkDeclaration.js";
import { actionOf, type Owner } from "../actions/owner.js";
import { schemaOfParams } from "../args/schema.js";
import type { Call } from "../call/call.js";
import { sameJson } from "../json/compare.js";
import { hasChanges } from "../records/changes.js";
import { typesOf } from "../records/list.js";
import { nameOf } from "../records/source.js";
import type { Runtime } from "../runtime.js";
import { type Access, askAccess, noAccess, type Subject, subjectsOf } from "./access.js";
import { subjectsOfCall } from "./news.js";
import { ownerOf, WITHHELD, withholdChoices } from "./tools.js";

/** Any other caller is taken for a model. */
const TRUSTED_CALLERS = ["app", "devtools"];

/** The errors whose cause comes from the page, the app's callbacks or the server. */
const QUOTING_CODES: ErrorCode[] = [
  "ACTION_UNAVAILABLE",
  "APPROVAL_STALE",
  "EXECUTION_FAILED",
  "FORM_INVALID",
  "STEP_FAILED",
  "EXPECTATION_FAILED",
  "OUTCOME_FAILED",
  "OUTCOME_UNKNOWN",
];

const HIDDEN_WARNING = "A warning is withheld, so ask the person to check the result.";

/** The receipt that the caller gets. The policies are asked when the call has ended, since it may change them. */
export function receiptFor(
  call: Call,
  receipt: Receipt,
  runtime: Runtime,
): Receipt | Promise<Receipt> {
  const { caller, entry, signal } = call;
  if (TRUSTED_CALLERS.includes(caller) || runtime.policies.list().length === 0) return receipt;
  return entry.receipt.then(() => {
    if (!mayTell(receipt, call, runtime)) return receipt;
    const { removed } = receipt.changed?.records ?? {};
    const inquiry = askAccess(runtime, caller, { subjects: entry.subjects, removed, signal });
    const filtered = (): Receipt => withhold(receipt, call, runtime, inquiry?.access());
    // A call that was stopped, or has already waited in vain for the policy, waits no more.
    const { code } = receipt.error ?? {};
    const isOver =
      code === "CANCELLED" || (code === "PERMISSION_DENIED" && call.facts().isUnanswered);
    return inquiry?.answered && !isOver ? inquiry.answered.then(filtered) : filtered();
  });
}

/** Whether any answer of the policies could take something out of the receipt. */
function mayTell(receipt: Receipt, call: Call, runtime: Runtime): boolean {
  if (receipt.changed?.observed) return true;
  // A read has filtered its own answer.
  if (call.actionId === READ_PAGE && receipt.ok && !receipt.warnings) return !!receipt.notices;
  return withhold(receipt, call, runtime, noAccess(runtime)) !== receipt;
}

/** Notes what a call that has ended was about, since its action may be gone when a late result comes. */
export function noteSubjects(call: Call, receipt: Receipt, runtime: Runtime): void {
  const { entry, parent, row, undoes, held } = call;
  if (row || runtime.policies.list().length === 0) return;
  const {
    added = [],
    removed = [],
    updated = [],
    viewChanged = [],
  } = receipt.changed?.records ?? {};
  const undone = undoes === undefined ? [] : subjectsOfCall(runtime, undoes);
  const all = [
    ...declaredSubjects(call, runtime),
    ...[...added, ...removed, ...updated, ...viewChanged].map(({ type }) => type),
    ...(held.others?.keys() ?? []),
    ...(undone ?? [undefined, ...typesOf(runtime)]),
  ];
  for (const it of parent ? [entry, parent.entry] : [entry])
    it.subjects = [...new Set([...(it.subjects ?? []), ...all])];
}

function declaredSubjects(call: Call, runtime: Runtime): Subject[] {
  const owner = ownerOfCall(call, runtime);
  if (call.actionId !== READ_PAGE) return owner ? subjectsOf(runtime, owner.declared) : [undefined];
  const type = call.held.sent.value?.type;
  const types = typesOf(runtime);
  return typeof type === "string" ? types.filter((it) => it === type) : [undefined, ...types];
}

function ownerOfCall({ held, actionId }: Call, runtime: Runtime): Owner | undefined {
  return held.found?.owner ?? ownerOf(runtime, actionId);
}

function withhold(receipt: Receipt, call: Call, runtime: Runtime, access?: Access): Receipt {
  if (!access) return receipt;
  const { action, expect, error, data, changed, rows, notices, warnings } = receipt;
  const context = call.facts();
  const owner = ownerOfCall(call, runtime);
  const isHidden = call.entry.subjects?.some(access.hides) ?? true;
  const isHiddenText = (text: unknown): boolean => isHidden || access.mentions(text);
  const promise = context.expect && access.mask(context.expect);
  const isRead = call.actionId === READ_PAGE;

  /** A schema's complaint is about the arguments alone, unless the schema reads the page. */
  function quotesHidden({ code, message, fields }: ReceiptError): boolean {
    if (code !== "INVALID_PARAMS")
      return QUOTING_CODES.includes(code) && isHiddenText([message, fields]);
    if (access?.mentions(message)) return true;
    return Boolean(
      owner &&
      ((isHidden && (isRead || owner.element)) ||
        hasHiddenChoices(owner, runtime, access as Access)),
    );
  }

  function withoutCause(whole: ReceiptError): ReceiptError {
    const { code, fields } = whole;
    if (!quotesHidden(whole)) return whole;
    if (code !== "FORM_INVALID")
      return errorOf(code as ChartCode, { ...context, expect: promise }, WITHHELD);
    const message = toMessage([`The form was rejected: ${WITHHELD}`, "Tell the person"]);
    const names = Object.keys(fields ?? {});
    return { code, message, fields: Object.fromEntries(names.map((name) => [name, WITHHELD])) };
  }

  // These quote nothing, and a model must not take a success for more than it is.
  const plain = changed && !context.doubt ? doubtsAbout(context, changed) : [];
  // Any call warns of a list or a state that cannot be read, under these names.
  const sources = [
    ...typesOf(runtime)
      .filter(access.hides)
      .map((type) => `${nameOf({ type })}:`),
    ...(access.hides(undefined) ? [...runtime.state].map(({ key }) => `"${key}"`) : []),
  ];
  const isHiddenWarning = (text: string): boolean =>
    isHiddenText(text) || sources.some((name) => text.includes(name));
  // An allowed read is there to return its data. A write often returns the row that it saved.
  const subjects = call.entry.subjects ?? declaredSubjects(call, runtime);
  const isAboutRow = subjects.some((it) => it !== undefined && access.hides(it));
  const isDataHidden = owner?.element
    ? isHiddenText(data)
    : context.isWrite && (isAboutRow || access.mentions(data));
  const shownNotices = notices?.filter((it) => !access.hides(undefined) && !isHiddenText(it));

  const shown = {
    ...receipt,
    action: { ...action, description: action.description && access.mask(action.description) },
    expect: expect && promise,
    error: error && withoutCause(error),
    data: isDataHidden ? undefined : data,
    // A step's arguments are the flow's own, and may come from the page.
    steps: receipt.steps?.map((it) =>
      it.args && isHiddenText(it.args) ? { ...it, args: {} } : it,
    ),
    changed: changed && withholdChanges(changed, call, access),
    rows: rows && {
      ...rows,
      failed: rows.failed.map(({ id, label, status, ...failure }) => ({
        id,
        ...(!isHidden && { label }),
        ...withoutCause(failure),
        status,
      })),
    },
    notices: shownNotices?.length ? shownNotices : undefined,
    warnings: warnings && [
      ...new Set(
        warnings.map((it) => (plain.includes(it) || !isHiddenWarning(it) ? it : HIDDEN_WARNING)),
      ),
    ],
  };
  // As JSON, which has no keys for what is `undefined`.
  const json = JSON.parse(JSON.stringify(shown)) as Receipt;
  return sameJson(json, receipt) ? receipt : { ...json, withheld: access.note };
}

function hasHiddenChoices(owner: Owner, runtime: Runtime, access: Access): boolean {
  try {
    const schema = schemaOfParams(actionOf(owner).params);
    return (
      owner.declared.id !== READ_PAGE && withholdChoices(runtime, owner, schema, access) !== schema
    );
  } catch {
    // The listing reports a schema that cannot be described, and shows none of it.
    return false;
  }
}

function withholdChanges(
  { records, state, ...rest }: Changes,
  { held }: Call,
  access: Access,
): Changes {
  const isShown = ({ type }: { type?: string | undefined }): boolean => !access.hides(type);
  const moves = state?.filter((it) => !access.hides(undefined) && !access.mentions(it)) ?? [];
  const shown = { ...rest, ...(moves.length > 0 && { state: moves }) };
  if (!records) return shown;

  const all = held.described ?? [];
  const diffs = all.filter(isShown);
  // Empty lists would say that no record has changed.
  if (all.some(hasChanges) && !diffs.some(hasChanges)) return shown;

  const [added, removed] = [records.added.filter(isShown), records.removed.filter(isShown)];
  const lists = { added, removed, updated: records.updated.filter(isShown) };
  const viewChanged = records.viewChanged?.filter(isShown) ?? [];
  const cut = (name: keyof typeof lists): number =>
    diffs.reduce((sum, diff) => sum + diff[name].size, -lists[name].length);
  const omitted = { added: cut("added"), removed: cut("removed"), updated: cut("updated") };
  const extras = {
    reordered: diffs.some((diff) => diff.reordered),
    ...(Object.values(omitted).some(Boolean) && { omitted }),
    ...(viewChanged.length > 0 && { viewChanged }),
  };
  return { ...shown, records: { ...lists, ...extras } };
}

// Whether a later call has done what an earlier one failed to do.
import { getToolName } from "ai";
import { isObject, sameJson } from "../../core/host.js";
import type { FieldMoves } from "../../core/index.js";
import type { CallResult } from "./result.js";

/** A write of the turn. `step` numbers the model's replies: within one, it has seen no receipt. */
export type Try = CallResult & { step: number };

type Args = Record<string, unknown>;

const ROW_PARAMS = ["record", "records", "each", "where", "count"];

/** `row` is one row of a `many` call. Another record, or other content, is another request. */
export function isMadeGood(failed: Try, later: readonly Try[], row?: string): boolean {
  const named = row === undefined ? rowsNamedBy(failed) : [row];
  if (named.length === 0)
    return later.some((it) => !it.problem && (it.rows?.ok ?? 1) > 0 && isSecondTry(failed, it));
  return named.every((id) =>
    later.some(
      (it) => hasDone(it, id) && (isSecondTry(failed, it, id) || hasSetTheSame(failed, it, id)),
    ),
  );
}

/** Whether `later` has left the row with all the values that `earlier` set out to give it. */
export function hasSetTheSame(earlier: Try, later: Try, id: string): boolean {
  const wanted = Object.entries(earlier.note?.attempt ?? {});
  const type = earlier.note?.type;
  const change = later.made.changes.find((it) => it.id === id && (type ?? it.type) === it.type);
  const isSameAction = getToolName(later.part) === getToolName(earlier.part);
  const set: FieldMoves = {
    ...(isSameAction && later.receipt?.action.record === id && later.note?.attempt),
    ...change?.values,
  };
  const isSet = ([field, [, to]]: (typeof wanted)[number]): boolean =>
    Object.hasOwn(set, field) && sameJson(set[field]?.[1], to);
  return hasDone(later, id) && wanted.length > 0 && wanted.every(isSet);
}

function hasDone(call: Try, id: string): boolean {
  const { problem, rows, made } = call;
  if (problem || rows?.list.some((row) => row.id === id)) return false;
  const isListWhole = !rows || rows.list.length === rows.failed + rows.unknown + rows.notSent;
  return (isListWhole && rowsNamedBy(call).includes(id)) || made.changes.some((it) => it.id === id);
}

function isSecondTry(failed: Try, later: Try, id?: string): boolean {
  if (getToolName(failed.part) !== getToolName(later.part)) return false;
  const [first, second] = [paramsOf(failed, id), paramsOf(later, id)];
  if (sameJson(first, second)) return true;
  if (later.step === failed.step) return false;
  const differing = Object.keys(first).filter((name) => !sameJson(first[name], second[name]));
  // Other values for the same params of the same record take the place of the first ones.
  if (id !== undefined && differing.every((name) => Object.hasOwn(second, name))) return true;
  // The model has corrected what the error was about, and nothing else.
  const { code, message = "", fields = {} } = failed.receipt?.error ?? {};
  if (!failed.receipt || code === "INVALID_PARAMS")
    return differing.every((name) => message.includes(name));
  return differing.length > 0 && differing.every((name) => Object.hasOwn(fields, name));
}

function argsOf({ part }: Try): Args {
  return isObject(part.input) ? part.input : {};
}

function entriesOf(call: Try): Args[] {
  const { each } = argsOf(call);
  return Array.isArray(each) ? each.filter(isObject) : [];
}

function rowsNamedBy(call: Try): string[] {
  const { record, records } = argsOf(call);
  return [record, records, entriesOf(call).map((entry) => entry.record)]
    .flat()
    .flatMap((id) => (typeof id === "string" || typeof id === "number" ? `${id}` : []));
}

/** The arguments for one row, without those that name rows. With no row, all of them. */
function paramsOf(call: Try, id: string | undefined): Args {
  if (id === undefined) return argsOf(call);
  const own = entriesOf(call).find(({ record }) => String(record) === id);
  const all = Object.entries({ ...argsOf(call), ...own });
  return Object.fromEntries(all.filter(([name]) => !ROW_PARAMS.includes(name)));
}

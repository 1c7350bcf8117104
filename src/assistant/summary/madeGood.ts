// Whether a later call has done what an earlier one failed to do.
import { getToolName } from "ai";
import { sameJson } from "../../core/host.js";
import type { FieldMoves } from "../../core/index.js";
import { paramsOf, rowsNamedBy } from "../namedRows.js";
import type { CallResult } from "./result.js";

/** A write of the turn. `step` numbers the model's replies: within one, it has seen no receipt. */
export type Try = CallResult & { step: number };

/** `row` is one row of a `many` call. Another record, or other content, is another request. */
export function isMadeGood(failed: Try, later: readonly Try[], row?: string): boolean {
  const named = row === undefined ? rowsNamedBy(failed.part.input) : [row];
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
  return (
    (isListWhole && rowsNamedBy(call.part.input).includes(id)) ||
    made.changes.some((it) => it.id === id)
  );
}

function isSecondTry(failed: Try, later: Try, id?: string): boolean {
  if (getToolName(failed.part) !== getToolName(later.part)) return false;
  const [first, second] = [paramsOf(failed.part.input, id), paramsOf(later.part.input, id)];
  if (sameJson(first, second)) return true;
  if (later.step === failed.step) return false;
  const differing = Object.keys(first).filter((name) => !sameJson(first[name], second[name]));
  // A second status takes the place of the first. A second comment or payment does not.
  if (id !== undefined && differing.every((name) => hasPut(later, id, second[name]))) return true;
  // The model has corrected what the error was about, and nothing else.
  const { code, message = "", fields = {} } = failed.receipt?.error ?? {};
  if (!failed.receipt || code === "INVALID_PARAMS")
    return differing.every((name) => message.includes(name));
  return differing.length > 0 && differing.every((name) => Object.hasOwn(fields, name));
}

/** Whether the call gave a field of the row this very value, and so did not add it to others. */
function hasPut({ made, note }: Try, id: string, value: unknown): boolean {
  const own = made.changes.filter((it) => it.id === id).map(({ values }) => values);
  return [note?.attempt ?? {}, ...own]
    .flatMap((it) => Object.values(it))
    .some(([, to]) => sameJson(to, value));
}
